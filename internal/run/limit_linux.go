package run

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// MachineMemory returns the bytes that this process can have: the least of the machine's
// memory, the limits of its control group, and those of ulimit. It is 0 if they are unknown.
func MachineMemory() int64 {
	var info unix.Sysinfo_t
	if err := unix.Sysinfo(&info); err != nil {
		return 0
	}
	root := os.DirFS("/")
	limit := min(int64(info.Totalram)*int64(info.Unit), groupLimit(root))
	// Go reserves a gigabyte of address space at its start, which counts against ulimit. So what is in use,
	// according to the matching field of statm, is taken off each limit.
	statm, _ := fs.ReadFile(root, "proc/self/statm") // without it, nothing is taken off
	pages := strings.Fields(string(statm))
	for resource, field := range map[int]int{unix.RLIMIT_AS: 0, unix.RLIMIT_DATA: 5} {
		var rlimit unix.Rlimit
		if err := unix.Getrlimit(resource, &rlimit); err != nil || rlimit.Cur > math.MaxInt64 {
			continue
		}
		var used int64
		if field < len(pages) {
			used, _ = strconv.ParseInt(pages[field], 10, 64)
		}
		limit = min(limit, max(int64(rlimit.Cur)-used*int64(os.Getpagesize()), 1))
	}
	return limit
}

// groupLimit returns the lowest memory limit of the process's control group and those above it.
func groupLimit(root fs.FS) int64 {
	limit := int64(math.MaxInt64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // without it, there is no limit
	for line := range strings.Lines(string(groups)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controller, group, _ := strings.Cut(rest, ":")
		file, limitsMemory := map[string]string{"": "memory.max", "memory": "memory.limit_in_bytes"}[controller] // versions 2 and 1
		for group = path.Join("/", group); limitsMemory; group = path.Dir(group) {
			text, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", controller, group, file))
			if bytes, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				limit = min(limit, bytes)
			}
			if group == "/" {
				break
			}
		}
	}
	return limit
}
