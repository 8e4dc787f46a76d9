//! How much memory this process may use.

use std::{fs, path::Path};

use crate::limits::ASSUMED_MEMORY_BYTES;

/// The least of the machine's memory, the container's, and the process's own limits.
pub fn available_bytes() -> u64 {
    let machine = machine_bytes(Path::new("/")).unwrap_or(ASSUMED_MEMORY_BYTES);
    cgroup_limits(Path::new("/")).into_iter().chain(process_limits()).fold(machine, u64::min)
}

fn machine_bytes(root: &Path) -> Option<u64> {
    let info = fs::read_to_string(root.join("proc/meminfo")).ok()?;
    let total = info.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
    total.trim().strip_suffix(" kB")?.parse::<u64>().ok()?.checked_mul(1024)
}

/// Of the process's cgroup and those above it, in either version. `man cgroups` has the format.
fn cgroup_limits(root: &Path) -> Vec<u64> {
    let groups = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let mut limits = Vec::new();
    for line in groups.lines() {
        let (mount, file, group) = match Vec::from_iter(line.splitn(3, ':'))[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let limit = fs::read_to_string(root.join(mount).join(group).join(file));
            limits.extend(limit.ok().and_then(|limit| limit.trim().parse::<u64>().ok()));
        }
    }
    limits
}

#[cfg(target_os = "linux")]
fn process_limits() -> Vec<u64> {
    let limits = [rlimit::Resource::AS, rlimit::Resource::DATA];
    limits.into_iter().filter_map(|limit| limit.get_soft().ok()).collect()
}

#[cfg(not(target_os = "linux"))]
fn process_limits() -> Vec<u64> {
    Vec::new()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_the_machine_and_both_versions_of_cgroups() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("proc/meminfo", "MemTotal:        2048 kB\nMemFree: 1 kB\n"),
            ("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n0::/pod/server\n"),
            // A container sees its own cgroup as the root.
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "300\n"),
            ("sys/fs/cgroup/pod/server/memory.max", "max\n"),
            ("sys/fs/cgroup/pod/memory.max", "200\n"),
        ] {
            let file = root.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        assert_eq!(machine_bytes(root.path()), Some(2 << 20));
        assert_eq!(cgroup_limits(root.path()), [300, 200]);
    }
}
