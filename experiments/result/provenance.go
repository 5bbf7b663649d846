package result

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"

	"github.com/annet/annet/internal/kernel"
)

// Provenance says which code, machine and data gave a cell.
type Provenance struct {
	Finished time.Time         `json:"finished"`
	Commit   string            `json:"commit,omitempty"`   // or else the module's version, or the executable's digest
	Modified bool              `json:"modified,omitempty"` // the work tree differed from Commit
	Go       string            `json:"go"`
	Platform string            `json:"platform"`
	CPU      string            `json:"cpu,omitempty"`
	Kernel   string            `json:"kernel,omitempty"` // instruction set of the matrix kernel
	Threads  int               `json:"threads"`
	Seed     uint64            `json:"seed"`
	Data     map[string]string `json:"data,omitempty"` // SHA-256 by file name
}

var longHash = regexp.MustCompile(`([0-9a-f]{12})[0-9a-f]+$`)

// Revision names the code in short, and says if the source differed from it.
func (p Provenance) Revision() string {
	revision := longHash.ReplaceAllString(cmp.Or(p.Commit, "unknown"), "$1")
	if p.Modified {
		revision += " with changes"
	}
	return revision
}

// Here returns the provenance of this program on this machine.
func Here() Provenance {
	p := Provenance{Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Kernel: kernel.Level()}
	if cpus, err := cpu.Info(); err == nil && len(cpus) > 0 {
		p.CPU = cpus[0].ModelName
	}
	build, _ := debug.ReadBuildInfo()
	if p.Commit, p.Modified = revision(cmp.Or(build, new(debug.BuildInfo)), os.Getenv("ANNET_COMMIT")); p.Commit == "" {
		if digest, err := Executable(); err == nil {
			p.Commit = "executable " + digest
		}
	}
	return p
}

// revision takes Go's stamp, or else the module's version, or else what run_all.sh
// says. That script builds without a stamp, which its own output would change.
func revision(build *debug.BuildInfo, told string) (commit string, modified bool) {
	stamp := make(map[string]string)
	for _, s := range build.Settings {
		stamp[s.Key] = s.Value
	}
	switch {
	case stamp["vcs.revision"] != "":
		return stamp["vcs.revision"], stamp["vcs.modified"] == "true"
	case strings.HasPrefix(build.Main.Version, "v"):
		return build.Main.Version, false
	}
	return strings.CutSuffix(told, "+dirty")
}

// Executable returns the SHA-256 of the running program's file.
func Executable() (string, error) { return executable() }

var executable = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("%x", sum.Sum(nil)), err
})
