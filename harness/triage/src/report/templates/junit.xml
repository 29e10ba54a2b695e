<?xml version="1.0" encoding="UTF-8"?>
{% set known = findings|selectattr("known")|list|length %}
{% set errors = summary.errors + (["some hunts are unfinished or missing"] if summary.interrupted else []) %}
{% set tests = summary.backends|length + findings|length + summary.fixed|length + errors|length %}
<testsuites>
  <testsuite name="warpsmith" tests="{{ tests }}" failures="{{ findings|length - known }}" errors="{{ errors|length }}" skipped="{{ known }}" time="{{ summary.seconds }}">
{% for row in summary.backends %}
    <testcase classname="warpsmith.backends" name="{{ row.name }} with {% for tool in row.tools %}{{ ", " if not loop.first }}{{ tool.tool }} {{ tool.version }}{% endfor %} on {{ row.device }}">
      <system-out>{{ row.kernels|plural("kernel") }}: {{ row.passed }} passed, {{ row.unsupported }} unsupported, {{ row.failed }} failed</system-out>
    </testcase>
{% endfor %}
{% for bug in findings %}
    <testcase classname="warpsmith.{{ bug.tool }}" name="{{ bug.id }}">
{% if bug.known %}
      <skipped message="known: {{ bug.title|brief(300) }}"/>
{% else %}
      <failure type="{{ bug.kind }}" message="{{ bug.title|brief(300) }}">{{ bug.detail|brief(4000) }}

{{ bug.kernel.excerpt.text|brief(4000) if bug.kernel.excerpt }}

{{ bug.folder }}</failure>
{% endif %}
    </testcase>
{% endfor %}
{% for bug in summary.fixed %}
    <testcase classname="warpsmith.fixed" name="{{ bug.id }}">
      <system-out>No longer reproduces: {{ bug.title|brief(300) }}</system-out>
    </testcase>
{% endfor %}
{% for error in errors %}
    <testcase classname="warpsmith.errors" name="error {{ loop.index }}">
      <error message="{{ error|brief(1000) }}"/>
    </testcase>
{% endfor %}
  </testsuite>
</testsuites>
