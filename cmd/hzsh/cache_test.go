package main

import (
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The expected output in this file is that of the same command with the cache off.

// An author has a folder with a pack of terrain, isles, and two that change it.
type author struct {
	*testing.T
	dir string
}

const authorsPacks = `
load("@std/rock.star", "ore")
load("@std/terrain.star", "Y", "demo_terrain")
demo_terrain().write("isles")
packs.use("isles")
low = packs.new("low")
low.add("demo:final_density", 10 - Y)
low.write("low")
gold = packs.new("gold")
gold.add("demo:coal", modifiers.count(9) | modifiers.in_square() | ore("gold_ore", 9))
gold.write("gold")
`

const inIsles = " --pack isles --world generated --dimension demo:isles --chunks 0..1,0..1"

func newAuthor(t *testing.T) author {
	a := author{t, t.TempDir()}
	a.output(a.command("", "-c", authorsPacks))
	return a
}

func (a author) command(cache string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(a.Context(), "hzsh", args...)
	cmd.Dir = a.dir
	cmd.Env = append(append(os.Environ(), "HZSH_VANILLA=none", "HZSH_CACHE="+cache), homeAt(a.dir)...)
	return cmd
}

func (a author) output(cmd *exec.Cmd) string {
	a.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		a.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// runBothWays runs a command without the cache and with it.
func (a author) runBothWays(args ...string) string {
	a.Helper()
	want := a.output(a.command("off", args...))
	if got := a.output(a.command("", args...)); got != want {
		a.Errorf("%v: got\n%s\nwant, as without the cache,\n%s", args, got, want)
	}
	return want
}

// cached returns when each file of the cache was written. A chunk that is made again is written again.
func (a author) cached() map[string]time.Time {
	written := map[string]time.Time{}
	for _, pattern := range []string{"hzsh/terrain/*/*", "Library/Caches/hzsh/terrain/*/*"} {
		paths, _ := filepath.Glob(filepath.Join(a.dir, pattern))
		for _, path := range paths {
			if info, err := os.Stat(path); err == nil {
				written[path] = info.ModTime()
			}
		}
	}
	return written
}

func TestTerrainIsMadeOnce(t *testing.T) {
	t.Parallel()
	a := newAuthor(t)
	stats := strings.Fields("stats" + inIsles)
	if a.output(a.command("off", stats...)); len(a.cached()) != 0 {
		t.Fatal("the cache was written while it was off")
	}
	before := a.runBothWays(stats...)
	first := a.cached()
	if len(first) != 6*6 {
		t.Fatalf("got %d files, want one for each chunk, with two rings of neighbours", len(first))
	}
	if a.runBothWays(append(stats, "--pack", "gold")...) == before {
		t.Error("the edit to a feature changed nothing")
	}
	a.runBothWays("--pack", "isles", "-c", `
def look(): print(worlds.generate(0, "demo:isles").height("OCEAN_FLOOR", 3, 3))
look()
packs.use("isles", "gold")
look()`)
	if !maps.Equal(a.cached(), first) {
		t.Error("terrain was made again after an edit to a feature")
	}
	if a.runBothWays(append(stats, "--pack", "low")...) == before || len(a.cached()) != 2*len(first) {
		t.Error("want other terrain after an edit to it")
	}
}

func TestBothSidesOfADiffShareTheirTerrain(t *testing.T) {
	t.Parallel()
	a := newAuthor(t)
	a.runBothWays(strings.Fields("diff none gold" + inIsles)...)
	if n := len(a.cached()); n != 6*6 {
		t.Errorf("got %d files, want one for each chunk", n)
	}
}

func TestADamagedCacheChangesNothing(t *testing.T) {
	t.Parallel()
	a := newAuthor(t)
	stats := strings.Fields("stats --format json --pack isles --world generated --dimension demo:isles --chunks 16")
	want := a.output(a.command("off", stats...))
	// Two commands fill it at once.
	var other bytes.Buffer
	beside := a.command("", stats...)
	beside.Stdout, beside.Stderr = &other, &other
	if err := beside.Start(); err != nil {
		t.Fatal(err)
	}
	got := a.output(a.command("", stats...))
	if err := beside.Wait(); err != nil || got != want || other.String() != want {
		t.Fatalf("two commands at once: %v\n%s\n%s\nwant\n%s", err, got, &other, want)
	}
	for path := range a.cached() {
		data, _ := os.ReadFile(path)
		data[len(data)/2] ^= 1
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got := a.output(a.command("", stats...)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTheCachesSizeMustBeANumber(t *testing.T) {
	out, err := author{t, t.TempDir()}.command("lots", "-c", "1").CombinedOutput()
	if want := `HZSH_CACHE: got "lots", want a number of MiB, or off`; err == nil || !strings.Contains(string(out), want) {
		t.Errorf("got %s, want %s", out, want)
	}
}
