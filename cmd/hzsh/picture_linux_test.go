package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"hzsh/testdata/reference"
)

// BenchmarkLargePicture times a whole process that makes, decorates and draws
// 1,000 chunks, and reports its peak resident memory.
func BenchmarkLargePicture(b *testing.B) {
	vanilla := reference.Path(b, "vanilla/26.3")
	for _, world := range [][]string{{"generated"}, {"hills", "--biome", "forest"}} {
		for _, extension := range []string{"png", "html"} {
			b.Run(world[0]+"/"+extension, func(b *testing.B) {
				out := filepath.Join(b.TempDir(), "large."+extension)
				args := append([]string{"decorate", "--vanilla", vanilla, "--chunks", "1000", "--out", out, "--world"}, world...)
				var kibibytes int64
				for b.Loop() {
					cmd := exec.Command("hzsh", args...)
					cmd.Env = append(os.Environ(), "HZSH_CACHE=off")
					if text, err := cmd.CombinedOutput(); err != nil {
						b.Fatalf("got %q, %v", text, err)
					}
					kibibytes = max(kibibytes, int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss))
				}
				b.ReportMetric(float64(kibibytes)*1024/1e6, "peak-MB")
			})
		}
	}
}
