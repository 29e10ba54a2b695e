SECTIONS {
  __sancov_cntrs ALIGN(4096) : { KEEP(*(__sancov_cntrs)) }
  . = ALIGN(4096);
} INSERT AFTER .data;
