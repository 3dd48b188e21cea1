package datapack

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
)

func loadGame(t testing.TB, version string, packs ...string) *loaded {
	t.Helper()
	options := Options{Vanilla: reference.Path(t, "vanilla/"+version)}
	for _, pack := range packs {
		options.Packs = append(options.Packs, reference.Path(t, pack))
	}
	return loadWith(t, options)
}

func wantOrder(t *testing.T, l *loaded, dimension string, want [][]string) {
	t.Helper()
	order, err := l.Order(dimension)
	must(t, err)
	if len(want[len(want)-1]) == 0 {
		want = want[:len(want)-1] // the file has eleven steps even where the biomes have ten
	}
	if len(order.Steps()) != len(want) {
		t.Fatalf("%s: got %d steps, want %d", dimension, len(order.Steps()), len(want))
	}
	for step, entries := range order.Steps() {
		if got := names(entries); !slices.Equal(got, want[step]) {
			t.Errorf("%s, step %d: got %q, want %q", dimension, step, got, want[step])
		}
	}
}

// The orders of 26.3 and 1.21.11 are recorded. That of 26.2 was computed by
// others, and a real save confirms its ores.
func TestFeatureOrderIsTheGames(t *testing.T) {
	var want [][]string
	for _, step := range reference.JSON[struct{ Steps []struct{ Features []string } }](t, "recorded/feature_order_26.3.json").Steps {
		want = append(want, step.Features)
	}
	wantOrder(t, loadGame(t, "26.3"), Overworld, want)
	wantOrder(t, loadGame(t, "1.21.11"), Overworld, reference.JSON[struct{ Steps [][]string }](t, "recorded/scalars/feature_order_1.21.11.json").Steps)
	older := loadGame(t, "26.2")
	for dimension, want := range reference.JSON[map[string][][]string](t, "recorded/feature_order_26.2.json") {
		wantOrder(t, older, dimension, want)
	}
}

func TestBuiltinDimensionsAreTheGames(t *testing.T) {
	builtin, game := load(t), loadGame(t, "26.3")
	possible := reference.JSON[map[string][]string](t, "vanilla/possible_biomes.json")
	for _, id := range []string{Overworld, Nether, End} {
		got, err := builtin.Dimension(id)
		must(t, err)
		fromFiles, err := game.Dimension(id)
		must(t, err)
		want := *fromFiles
		want.File, want.Biomes = nil, possible[strings.TrimPrefix(strings.TrimPrefix(id, "minecraft:"), "the_")]
		if fromFiles.File == nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("got %+v, want %+v from the game's files", *got, want)
		}
	}
}

func TestEveryVersionAndRealPackHasSoundTagsAndOrders(t *testing.T) {
	stacks := map[string]*loaded{}
	for _, version := range []string{"26.3", "26.2", "1.21.11", "1.21.1"} {
		stacks[version] = loadGame(t, version)
	}
	for _, pack := range []string{"better-trees", "carrotcore", "content-lock"} {
		stacks[pack] = loadGame(t, "26.3", "packs/"+pack)
	}
	for name, l := range stacks {
		for _, registry := range []string{Blocks, Fluids, Biomes, Features, PlacedFeatures} {
			for _, id := range l.IDs(TagsOf(registry)) {
				if _, err := l.Tag(registry, id); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
		}
		for _, id := range l.DimensionIDs() {
			if _, err := l.Order(id); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		for _, pack := range l.Packs() {
			if unread, _, err := pack.Unread(); err != nil || len(unread) > 0 || len(pack.Errors) > 0 {
				t.Errorf("%s: got %v, the unread files %v and the errors %v", pack.Name, err, unread, pack.Errors)
			}
		}
	}
}

// BenchmarkFirstFeature is the loading behind hzsh place minecraft:ore_diamond.
func BenchmarkFirstFeature(b *testing.B) {
	folder := reference.Path(b, "vanilla/26.3")
	for name, path := range map[string]string{"folder": folder, "jar": jarOf(b, folder)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				l := loadWith(b, Options{Vanilla: path})
				_, err := l.Placed("ore_diamond")
				must(b, err)
				if _, ok := l.Home("ore_diamond", ""); !ok || l.Rules() == nil {
					b.Fatal("no biome lists it")
				}
			}
		})
	}
}

// jarOf zips the folder with about as many other entries as a client jar has.
func jarOf(b *testing.B, folder string) string {
	pack := loadWith(b, Options{Vanilla: folder}).Vanilla()
	paths, _, err := pack.Paths()
	must(b, err)
	jar := files{}
	for _, path := range paths {
		data, err := pack.ReadFile(path)
		must(b, err)
		jar[path] = string(data)
	}
	for i := range 11_000 {
		for _, pattern := range []string{"net/minecraft/world/C%d.class", "assets/minecraft/models/%d.json", "data/minecraft/recipe/%d.json"} {
			jar[fmt.Sprintf(pattern, i)] = ""
		}
	}
	return jar.zip(b)
}
