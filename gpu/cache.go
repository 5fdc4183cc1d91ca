package gpu

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Two releases of Mesa size the index of their shader cache differently. If they share
// one, as all do by default, either may die of SIGBUS, and the driver would be blamed.

const cacheVariable = "MESA_SHADER_CACHE_DIR"

// separateShaderCache gives this installation of Mesa a shader cache of its own, unless the
// user has chosen one. It must come after EGL has loaded its drivers, and before it initialises one.
func separateShaderCache() {
	if os.Getenv(cacheVariable) != "" || os.Getenv("MESA_GLSL_CACHE_DIR") != "" {
		return
	}
	caches, err := os.UserCacheDir()
	if err != nil {
		return
	}
	mappings, _ := os.ReadFile("/proc/self/maps") // without it, the environment alone tells drivers apart
	folder := filepath.Join(caches, "glcheck", "mesa-"+installation(string(mappings)))
	if os.MkdirAll(folder, 0o700) == nil {
		_ = os.Setenv(cacheVariable, folder) // it fails only for an invalid name
	}
}

// installation returns a name for the Mesa that a process has loaded, given the text of /proc/self/maps.
// With no context yet, Mesa cannot be asked for its version. So the name is a hash of its libraries' paths,
// sizes and times, and of the environment variables that choose among libraries.
func installation(mappings string) string {
	facts := []string{os.Getenv("LD_LIBRARY_PATH"), os.Getenv("LIBGL_DRIVERS_PATH")}
	for line := range strings.Lines(mappings) {
		_, file, _ := strings.Cut(strings.TrimSpace(line), " /")
		if name := filepath.Base(file); !strings.Contains(name, "_mesa.so") && !strings.HasPrefix(name, "libgallium") {
			continue
		}
		if info, err := os.Stat("/" + file); err == nil {
			facts = append(facts, fmt.Sprint(file, info.Size(), info.ModTime().Unix()))
		}
	}
	slices.Sort(facts)
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, slices.Compact(facts))))
}
