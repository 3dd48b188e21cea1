//go:build unix

package main

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func commandIn(t *testing.T, dir string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "hzsh", args...)
	command.Dir, command.Env = dir, append(append(os.Environ(), isolated(t.TempDir())...), "HZSH_VANILLA=none")
	return command
}

func TestOutIsWrittenThoughNobodyReadsTheOutput(t *testing.T) {
	for _, args := range [][]string{
		{"decorate", "--world", "flat", "--biome", "hzsh:any", "--chunks", "1", "--out", "a.hzw"},
		{"decorate", "--world", "flat", "--biome", "hzsh:any", "--chunks", "1", "--format", "json", "--out", "a.png"},
		{"stats", "--world", "flat", "--biome", "hzsh:any", "--chunks", "1", "--out", "a.csv"},
	} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		reader.Close()
		command := commandIn(t, t.TempDir(), args...)
		command.Stdout = writer
		if err := command.Run(); err != nil {
			t.Errorf("%q: %v", args, err)
		}
		writer.Close()
		if info, err := os.Stat(filepath.Join(command.Dir, args[len(args)-1])); err != nil || info.Size() == 0 {
			t.Errorf("%q: got no file: %v", args, err)
		}
	}
}

func TestASignalLeavesNoTemporaryFile(t *testing.T) {
	// Under nohup, a child would inherit that SIGHUP is ignored, unless it is caught here.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	defer signal.Stop(caught)

	// The script is nearly always in the middle of a write.
	const script = `
w = worlds.preset("hills")
w.fill((0, 0, 0), (160, 0, 160), "gold_block")
for _ in range(1 << 30):
    w.save("a.hzw")`
	for _, ending := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		command := commandIn(t, t.TempDir(), "-c", script)
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		temporary := func() []string {
			names, _ := filepath.Glob(filepath.Join(command.Dir, ".hzsh-*"))
			return names
		}
		for patience := time.Now().Add(time.Minute); len(temporary()) == 0; time.Sleep(time.Millisecond) {
			if time.Now().After(patience) {
				t.Fatal("no write began")
			}
		}
		if err := command.Process.Signal(ending); err != nil {
			t.Fatal(err)
		}
		if command.Wait(); command.ProcessState.ExitCode() != 128+int(ending) || len(temporary()) > 0 {
			t.Errorf("%v: got %v and the files %q", ending, command.ProcessState, temporary())
		}
	}
}
