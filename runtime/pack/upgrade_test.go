package pack

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"hzsh/runtime/output"
	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func upgraded(ctx context.Context, data workspace.Options, pack string, out output.Target) (UpgradeReport, error) {
	return UpgradeRequest{Data: data, Pack: pack, Out: out}.Run(ctx)
}

// The new pack is of the current format, so nothing is upgraded when it loads:
// it must hold all that loading the old one did, to vanilla's files too.
func TestNewPackLoadsAsTheOldOneDid(t *testing.T) {
	game := reference.Path(t, "vanilla/26.3")
	for _, name := range []string{"packs/better-trees", "packs/carrotcore", "packs/content-lock", "packs/tectonic", "vanilla/1.21.1"} {
		t.Run(name, func(t *testing.T) {
			pack, out := reference.Path(t, name), filepath.Join(t.TempDir(), "new")
			if report := must(upgraded(t.Context(), workspace.Options{Vanilla: game}, pack, output.Target{Path: out}))(t); len(report.Refused) > 0 {
				t.Errorf("got %v refused, want none", report.Refused)
			}
			before := must(datapack.Load(datapack.Options{Vanilla: game, Packs: []string{pack}}))(t)
			warn := func(err error) {
				if p, ok := err.(*codec.Problem); !ok || p.Code != datapack.Undecided { // a conditional overlay stays one
					t.Error(err)
				}
			}
			after := must(datapack.Load(datapack.Options{Vanilla: game, Packs: []string{out}, Warn: warn}))(t)
			for _, registry := range []string{
				datapack.Features, datapack.PlacedFeatures, datapack.Biomes, datapack.TagsOf(datapack.Blocks),
				datapack.Noises, datapack.Densities, datapack.NoiseSettings, datapack.Carvers, datapack.DimensionTypes,
			} {
				for _, id := range resource.Distinct(slices.Concat(before.IDs(registry), after.IDs(registry))) {
					got, want := after.Target(upgrade.Current).Library.Tree(registry, id), before.Target(upgrade.Current).Library.Tree(registry, id)
					if got == nil || want == nil || !jsontree.Equal(got, want) {
						t.Errorf("%s %s has changed", registry, id)
					}
				}
			}
		})
	}
}

func TestAConditionalOverlayIsUpgradedInPlace(t *testing.T) {
	const overlay = "overlay.terratonic"
	game, pack, out := reference.Path(t, "vanilla/26.3"), reference.Path(t, "packs/tectonic"), filepath.Join(t.TempDir(), "new")
	must(upgraded(t.Context(), workspace.Options{Vanilla: game}, pack, output.Target{Path: out}))(t)
	settings := func(path string) *datapack.File {
		options := datapack.Options{Vanilla: game, Packs: []string{path}, Overlays: map[string]bool{overlay: true}}
		return must(datapack.Load(options))(t).File(datapack.NoiseSettings, "overworld")
	}
	written := must(settings(out).Original())(t)
	if !strings.HasPrefix(settings(out).Path, overlay) || !jsontree.Equal(written, must(settings(pack).Tree())(t)) {
		t.Errorf("got %s, want the overlay's settings as they load from the old pack", settings(out).Path)
	}
	if !strings.Contains(string(written.Compact()), "terralith:sakura_grove") {
		t.Error("the biomes of the mod that the overlay is for are lost")
	}
}

func TestTheGamesOwnFilesLoseNothing(t *testing.T) {
	options := workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")}
	for _, version := range []string{"1.20.1", "1.21.11", "26.2"} {
		to := output.Target{Path: filepath.Join(t.TempDir(), "new")}
		if report := must(upgraded(t.Context(), options, reference.Path(t, "vanilla/"+version), to))(t); len(report.Dropped) > 0 {
			t.Errorf("%s: got %d things dropped, first %+v", version, len(report.Dropped), report.Dropped[0])
		}
	}
}

func TestANewCycleKeepsThePackFromLoading(t *testing.T) {
	pack := filepath.Join(t.TempDir(), "old")
	biome := `{"features": [` + strings.Repeat("[], ", 9) + `["flower_default", "patch_tall_grass_2"]]}`
	if err := os.CopyFS(pack, fstest.MapFS{"data/minecraft/worldgen/biome/beach.json": {Data: []byte(biome)}}); err != nil {
		t.Fatal(err)
	}
	options := workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3"), Format: 48}
	report := must(upgraded(t.Context(), options, pack, output.Target{Path: pack + ".new"}))(t)
	isCycle := func(item Item) bool { return strings.Contains(item.Message, "feature order cycle") }
	if !slices.ContainsFunc(report.LoadErrors, isCycle) || !report.Failed() {
		t.Errorf("got %v, want the cycle", report.LoadErrors)
	}
}

func zipOf(t *testing.T, names ...string) string {
	path := filepath.Join(t.TempDir(), "forêt.zip")
	file := must(os.Create(path))(t)
	archive := zip.NewWriter(file)
	for _, name := range names {
		must(io.WriteString(must(archive.Create(name))(t), "{}\r\n"))(t)
	}
	if err := errors.Join(archive.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestZipKeepsItsOtherFiles(t *testing.T) {
	others := []string{"assets/lab/lang/fr.json", "data/lab/recipe/cake.json"}
	out := filepath.Join(t.TempDir(), "new")
	must(upgraded(t.Context(), workspace.Options{Vanilla: "none"}, zipOf(t, others...), output.Target{Path: out}))(t)
	for _, name := range others {
		if got := must(os.ReadFile(filepath.Join(out, name)))(t); string(got) != "{}\r\n" {
			t.Errorf("%s: got %q, want it unchanged", name, got)
		}
	}
}

func TestInterruptionLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	if _, err := upgraded(ctx, workspace.Options{Vanilla: "none"}, zipOf(t, "data/lab/recipe/cake.json"), output.Target{Path: filepath.Join(dir, "new")}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
	if left := must(os.ReadDir(dir))(t); len(left) > 0 {
		t.Errorf("got %v left behind", left)
	}
}

// The expected files are the game's own. What is in them is compared in package datapack.
func TestAWholeVersionComesBackWithTheSameFiles(t *testing.T) {
	data, dir := workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")}, t.TempDir()
	original, up, back := reference.Path(t, "vanilla/1.20.1"), filepath.Join(dir, "up"), filepath.Join(dir, "back")
	for _, r := range []UpgradeRequest{
		{Data: data, Pack: original, Out: output.Target{Path: up}},
		{Data: data, Pack: up, To: must(ParseVersions("1.20.1", "1.20.1"))(t), Out: output.Target{Path: back}},
	} {
		if report := must(r.Run(t.Context()))(t); report.Failed() {
			t.Fatalf("%s: got %v and %v, want a pack that loads", r.Pack, report.Refused, report.LoadErrors)
		}
	}
	got, want := must(filesOf(os.DirFS(back), false))(t), must(filesOf(os.DirFS(original), false))(t)
	if !slices.Equal(got, want) {
		t.Errorf("got %d files, want the %d that it had", len(got), len(want))
	}
	for _, name := range []string{"worldgen/noise_settings/nether.json", "worldgen/biome/crimson_forest.json", "dimension_type/the_end.json"} {
		read := func(pack string) *jsontree.Node {
			return must(jsontree.Parse(name, must(os.ReadFile(filepath.Join(pack, "data/minecraft", name)))(t)))(t)
		}
		if !jsontree.Equal(read(back), read(original)) {
			t.Errorf("%s has changed", name)
		}
	}
}
