package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestTheManualsSplitFindsTheSameFirstMatch runs the recipe for GNU parallel as it is printed, with this machine
// standing for three. The expected match is that of the search just above it, which is not split.
func TestTheManualsSplitFindsTheSameFirstMatch(t *testing.T) {
	t.Parallel()
	if version, _ := exec.Command("parallel", "--version").Output(); !strings.HasPrefix(string(version), "GNU parallel") {
		t.Skip("no GNU parallel on the PATH")
	}
	page := pages(t, "docs/measuring.md")[0]
	_, section, _ := strings.Cut(readPage(t, page), "### Searching seeds")
	blocks := fence.FindAllStringSubmatch(section, 2)
	reader := newReader(t, page)
	if err := os.WriteFile(filepath.Join(reader.folder, "machines"), []byte("3/:\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	lastLine := func(script string) string {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
		cmd.Dir, cmd.Env = reader.folder, append(reader.env, "PATH="+os.Getenv("PATH"))
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v", script, err)
		}
		lines := strings.Split(strings.TrimSpace(string(out)), "\n")
		return lines[len(lines)-1]
	}
	want := lastLine(commandsIn(blocks[0][2])[0].code)
	if got := lastLine(blocks[1][2]); got != want || !strings.Contains(want, "--seed ") {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The expected seeds are those that a script finds by looking at each world in turn.
func TestASearchOverSeedsMakesTerrainOnlyWhereTheBiomesFit(t *testing.T) {
	t.Parallel()
	const firstSeed = 8
	a := newAuthor(t)
	firstSeedWhere := func(test string) string {
		return strings.TrimSpace(a.output(a.command("off", "--pack", "isles", "-c", fmt.Sprintf(`
def fits(w): return %s
print([seed for seed in range(%d, %d) if fits(worlds.generate(seed, "demo:isles"))][0])`, test, firstSeed, firstSeed+20))))
	}
	inWoods := `w.biome((8, 100, 8)) == "demo:woods"`
	for name, c := range map[string]struct {
		args  []string
		test  string
		tried int // the seeds whose terrain is made
	}{
		"a condition": {[]string{"--where", `run != None and world.biome((8, 100, 8)) == "demo:woods"`}, inWoods, 2}, // with the first
		"a biome":     {[]string{"--biome", "demo:woods", "--where", "True"}, inWoods, 1},
		"a feature": {[]string{"demo:bluebells", "--where", "True"},
			`"demo:woods" in [w.biome((x, 100, z)) for x in range(-14, 30, 4) for z in range(-14, 30, 4)]`, 1},
	} {
		want := firstSeedWhere(c.test)
		if want == fmt.Sprint(firstSeed) {
			t.Fatalf("%s: the first seed fits, so nothing is passed over", name)
		}
		search := func(seeds string) (out string, chunksMade int) {
			_ = os.RemoveAll(filepath.Join(a.dir, "hzsh"))
			place := strings.Fields("find --pack isles --world generated --dimension demo:isles --chunk 0,0 --jobs 1 --seeds " + seeds)
			out = a.output(a.command("", slices.Concat(place, c.args)...))
			return out, len(a.cached())
		}
		got, made := search(fmt.Sprint(firstSeed, "..999"))
		if _, forOneSeed := search(want); !strings.Contains(got, "seed "+want+",") || made > c.tried*forOneSeed {
			t.Errorf("%s: got %d chunks of terrain and\n%s\nwant seed %s, and at most %d times its %d chunks", name, made, got, want, c.tried, forOneSeed)
		}
	}
}
