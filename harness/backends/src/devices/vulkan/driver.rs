//! Loads one driver and opens its best device, with every feature that kernels may need.

#![allow(unsafe_code)]

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;

use ash::vk;
use strum::VariantArray;

use super::{Description, Feature};
use crate::toolchain::{Installation, Origin};
use crate::worker::{Failure, Host};

const LOADER: &str = "libvulkan.so.1";

/// An open device. It is never destroyed, since it ends with the worker.
pub struct Vulkan {
    pub(super) description: Description,
    pub(super) device: ash::Device,
    pub(super) queue: vk::Queue,
    pub(super) queue_family: u32,
    pub(super) limits: vk::PhysicalDeviceLimits,
    pub(super) memory: vk::PhysicalDeviceMemoryProperties,
    pub(super) lost: bool,
    _loader: ash::Entry,
}

impl Host for Vulkan {
    type Key = Installation;

    fn describe(driver: &Installation) -> String {
        driver.location()
    }

    fn environment(driver: &Installation) -> Vec<(&'static str, OsString)> {
        vec![
            // Older loaders know only the second name.
            ("VK_DRIVER_FILES", driver.path.clone().into()),
            ("VK_ICD_FILENAMES", driver.path.clone().into()),
            // An overlay's crash would pass for the driver's.
            ("VK_LOADER_LAYERS_DISABLE", "~implicit~".into()),
            // A cache would hide the compiler, and fill the disk.
            ("MESA_SHADER_CACHE_DISABLE", "true".into()),
            ("__GL_SHADER_DISK_CACHE", "0".into()),
            // There is already a worker for each core.
            ("LP_NUM_THREADS", "1".into()),
        ]
    }

    fn load(driver: &Installation) -> Result<Self, Failure> {
        // SAFETY: running the loader's code is what this process is for, and `Self` keeps it loaded.
        let loader = unsafe { ash::Entry::load_from(loader_path(driver)) }.map_err(|error| {
            Failure::Ours(format!(
                "{error}; install the system's Vulkan loader, or use a managed vulkan-driver"
            ))
        })?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_2);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        // SAFETY: the structure and what it points to outlive the call.
        let instance = unsafe { loader.create_instance(&info, None) }?;
        let (physical, queue_family) = choose_device(&instance)?;

        let mut features = Features::supported(&instance, physical);
        let mut enabled = Features::default();
        for &feature in &features {
            if let Some(flag) = enabled.flag(feature) {
                *flag = vk::TRUE;
            }
        }
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(queue_family)
            .queue_priorities(&[1.0])];
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_features(&enabled.v1_0)
            .push_next(&mut enabled.v1_1)
            .push_next(&mut enabled.v1_2);
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
        let mut properties = vk::PhysicalDeviceProperties2::default()
            .push_next(&mut driver)
            .push_next(&mut subgroups);

        // SAFETY: the physical device is this instance's and has Vulkan 1.2, which defines all the
        // chained structures. The features are supported, and the queue is the one requested.
        unsafe {
            instance.get_physical_device_properties2(physical, &mut properties);
            let properties = properties.properties;
            features.extend(subgroup_features(&subgroups));
            let device = instance.create_device(physical, &info, None)?;
            Ok(Self {
                description: describe(&properties, &driver, features)?,
                queue: device.get_device_queue(queue_family, 0),
                device,
                queue_family,
                limits: properties.limits,
                memory: instance.get_physical_device_memory_properties(physical),
                lost: false,
                _loader: loader,
            })
        }
    }

    fn poisoned(&self) -> bool {
        self.lost
    }
}

/// A managed driver's manifest is `PREFIX/share/vulkan/icd.d/NAME`, and a loader comes with it.
fn loader_path(driver: &Installation) -> PathBuf {
    match (driver.origin, driver.path.ancestors().nth(4)) {
        (Origin::Managed, Some(prefix)) => prefix.join("lib").join(LOADER),
        _ => LOADER.into(),
    }
}

/// The best device that can compute under Vulkan 1.2, and the family of its queue.
fn choose_device(instance: &ash::Instance) -> Result<(vk::PhysicalDevice, u32), Failure> {
    let mut usable = Vec::new();
    // SAFETY: the instance is live.
    for physical in unsafe { instance.enumerate_physical_devices() }? {
        // SAFETY: the physical device is this instance's.
        let (properties, families) = unsafe {
            (
                instance.get_physical_device_properties(physical),
                instance.get_physical_device_queue_family_properties(physical),
            )
        };
        let family = families
            .iter()
            .position(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE));
        if let Some(family) = family
            && properties.api_version >= vk::API_VERSION_1_2
        {
            let rank = match properties.device_type {
                vk::PhysicalDeviceType::DISCRETE_GPU => 0,
                vk::PhysicalDeviceType::CPU => 2,
                _ => 1,
            };
            usable.push((rank, (physical, family as u32)));
        }
    }
    let best = usable.into_iter().min_by_key(|&(rank, _)| rank);
    best.map(|(_, device)| device)
        .ok_or_else(|| Failure::Ours("it has no device that computes under Vulkan 1.2".into()))
}

fn subgroup_features(subgroups: &vk::PhysicalDeviceSubgroupProperties) -> Vec<Feature> {
    use vk::SubgroupFeatureFlags as Class;
    let classes = [
        (Feature::SubgroupBallot, Class::BALLOT),
        (Feature::SubgroupShuffle, Class::SHUFFLE),
        (Feature::SubgroupClustered, Class::CLUSTERED),
    ];
    let has =
        |class| subgroups.subgroup_size >= 8 && subgroups.supported_operations.contains(class);
    let supported = classes.into_iter().filter(|&(_, class)| has(class));
    supported.map(|(feature, _)| feature).collect()
}

fn describe(
    properties: &vk::PhysicalDeviceProperties,
    driver: &vk::PhysicalDeviceDriverProperties,
    features: BTreeSet<Feature>,
) -> Result<Description, Failure> {
    // Each vendor packs the numeric version differently, but the text is always like
    // "Mesa 22.3.6 (LLVM 15.0.6)" or "580.65.06".
    let info = driver.driver_info_as_c_str()?.to_string_lossy();
    let version = info
        .split_whitespace()
        .find(|word| word.starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or(&info);
    let major = version
        .split('.')
        .next()
        .and_then(|n| n.parse::<u32>().ok());
    let old_lavapipe =
        driver.driver_id == vk::DriverId::MESA_LLVMPIPE && major.is_none_or(|major| major < 25);
    Ok(Description {
        name: properties.device_name_as_c_str()?.to_string_lossy().into(),
        driver_version: version.to_owned(),
        is_gpu: properties.device_type != vk::PhysicalDeviceType::CPU,
        features,
        loop_limit: old_lavapipe.then_some(65_535),
    })
}

#[derive(Default)]
struct Features {
    v1_0: vk::PhysicalDeviceFeatures,
    v1_1: vk::PhysicalDeviceVulkan11Features<'static>,
    v1_2: vk::PhysicalDeviceVulkan12Features<'static>,
}

impl Features {
    fn supported(instance: &ash::Instance, physical: vk::PhysicalDevice) -> BTreeSet<Feature> {
        let mut all = Self::default();
        let mut query = vk::PhysicalDeviceFeatures2::default()
            .push_next(&mut all.v1_1)
            .push_next(&mut all.v1_2);
        // SAFETY: the physical device is this instance's, and has Vulkan 1.2.
        unsafe { instance.get_physical_device_features2(physical, &mut query) };
        all.v1_0 = query.features;
        let features = Feature::VARIANTS.iter().copied();
        features
            .filter(|&f| all.flag(f).copied() == Some(vk::TRUE))
            .collect()
    }

    /// `None` for what needs no enabling.
    fn flag(&mut self, feature: Feature) -> Option<&mut vk::Bool32> {
        let Self { v1_0, v1_1, v1_2 } = self;
        Some(match feature {
            Feature::SubgroupBallot | Feature::SubgroupShuffle | Feature::SubgroupClustered => {
                return None;
            }
            Feature::ShaderInt8 => &mut v1_2.shader_int8,
            Feature::ShaderInt16 => &mut v1_0.shader_int16,
            Feature::ShaderInt64 => &mut v1_0.shader_int64,
            Feature::StorageBuffer8BitAccess => &mut v1_2.storage_buffer8_bit_access,
            Feature::UniformAndStorageBuffer8BitAccess => {
                &mut v1_2.uniform_and_storage_buffer8_bit_access
            }
            Feature::StoragePushConstant8 => &mut v1_2.storage_push_constant8,
            Feature::StorageBuffer16BitAccess => &mut v1_1.storage_buffer16_bit_access,
            Feature::UniformAndStorageBuffer16BitAccess => {
                &mut v1_1.uniform_and_storage_buffer16_bit_access
            }
            Feature::StoragePushConstant16 => &mut v1_1.storage_push_constant16,
            Feature::VariablePointersStorageBuffer => &mut v1_1.variable_pointers_storage_buffer,
            Feature::VariablePointers => &mut v1_1.variable_pointers,
            Feature::ShaderStorageBufferArrayDynamicIndexing => {
                &mut v1_0.shader_storage_buffer_array_dynamic_indexing
            }
            Feature::ShaderStorageBufferArrayNonUniformIndexing => {
                &mut v1_2.shader_storage_buffer_array_non_uniform_indexing
            }
            Feature::ShaderBufferInt64Atomics => &mut v1_2.shader_buffer_int64_atomics,
            Feature::ShaderSharedInt64Atomics => &mut v1_2.shader_shared_int64_atomics,
        })
    }
}
