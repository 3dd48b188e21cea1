package why

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/console"
	"hzsh/runtime/story"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/savetest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
)

// Specified: hzsh makes these saves itself, so what wrote each block is known.

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func tell(t *testing.T, r Request) *Report {
	t.Helper()
	report, err := r.Run(t.Context(), survey.Pace{})
	check(t, err)
	return report
}

// blocksOf returns the places of a block in chunk (0, 0), from the bottom up.
func blocksOf(t *testing.T, w *workspace.World, id string) (found []geom.Pos) {
	check(t, w.Blocks().Scan(t.Context(), geom.Between(geom.Pos{}, geom.Pos{X: 15, Y: 30, Z: 15}), func(p geom.Pos, s block.State) {
		if s.Is(block.Must(id)) {
			found = append(found, p)
		}
	}))
	if len(found) == 0 {
		t.Fatalf("found no %s", id)
	}
	return found
}

func stages(r *Report) string {
	var names []string
	for _, e := range r.History {
		names = append(names, e.Stage)
	}
	return strings.Join(slices.Compact(names), " ")
}

func TestASaveGivesTheWritesThatMadeIt(t *testing.T) {
	played, chunks := savetest.Played(t, 3)
	r := Request{Workspace: played.Workspace(), Spec: worldspec.Spec{Path: savetest.Write(t, played.Blocks(), chunks, nil)}}
	for _, id := range []string{"oak_log", "granite", "diorite"} {
		r.Pos = blocksOf(t, played, id)[0]
		want, err := played.Why(t.Context(), r.Pos)
		check(t, err)
		got := tell(t, r)
		last := got.History[len(got.History)-1].Entry
		if !*got.MatchesSave || stages(got) != "fill features" || !reflect.DeepEqual(*last, want.Entries[len(want.Entries)-1]) {
			t.Errorf("got\n%swant the end of\n%s", got.Render(console.Screen{}), want.Render(console.Screen{}))
		}
	}
}

func TestCauses(t *testing.T) {
	deep, high := geom.Pos{X: 8, Y: -40, Z: 8}, geom.Pos{X: 8, Y: 40, Z: 8} // stone and air that no feature reaches
	igloo := func(box ...int32) nbt.Compound {
		start := nbt.Compound{"Children": nbt.ListOf(nbt.Compound{"BB": nbt.IntArray(box)})}
		return nbt.Compound{
			"References": nbt.Compound{"minecraft:igloo": nbt.LongArray{0}}, "starts": nbt.Compound{"minecraft:igloo": start},
		}
	}
	const minute = nbt.Long(1200)
	for _, test := range []struct {
		pos   geom.Pos
		saved string
		tags  nbt.Compound // of its chunk
		want  CauseKind
		words string
	}{
		{deep, "air", nbt.Compound{"InhabitedTime": minute}, Player, "for 1m0s"},
		{deep, "air", nbt.Compound{"InhabitedTime": minute, "structures": igloo(5, -41, 5, 9, -38, 9)}, Structure, "in a piece of the igloo"},
		{deep, "air", nbt.Compound{"structures": igloo(5, -30, 5, 9, -28, 9)}, Structure, "within 12 blocks"},
		{deep, "air", nbt.Compound{"structures": igloo(5, 70, 5, 9, 74, 9)}, Structure, "may have moved"},
		{deep, "air", nbt.Compound{"InhabitedTime": minute, "structures": igloo(5, 70, 5, 9, 74, 9)}, Player, "near this chunk"},
		{high, "water", nbt.Compound{"InhabitedTime": minute}, Fluid, "flowing water"},
		{high, "gravel", nil, Ticks, "fall"},
		{high, "kelp", nbt.Compound{"DataVersion": nbt.Int(4903)}, Version, "other draws"},
		{deep, "air", nbt.Compound{"DataVersion": nbt.Int(3955)}, Version, "use --vanilla 1.21.1"},
		{deep, "air", nbt.Compound{"DataVersion": nbt.Int(3120)}, Version, "only from 1.20"},
		{deep, "air", nbt.Compound{"blending_data": nbt.Compound{}}, Version, "blends"},
		{deep, "air", nbt.Compound{"Status": nbt.String("minecraft:biomes")}, Unfinished, "no terrain"},
		{deep, "air", nbt.Compound{"Status": nbt.String("minecraft:terrain")}, Unfinished, "unfinished"},
		{deep, "air", nil, Order, "order"},
	} {
		t.Run(test.words, func(t *testing.T) {
			played, chunks := savetest.Played(t, 1)
			check(t, played.Blocks().Set(t.Context(), test.pos, block.MustState(test.saved)))
			path := savetest.Write(t, played.Blocks(), chunks, func(pos geom.ChunkPos, tree nbt.Compound) {
				if pos == test.pos.Chunk() {
					maps.Copy(tree, test.tags)
				}
			})
			got := tell(t, Request{Pos: test.pos, Workspace: played.Workspace(), Spec: worldspec.Spec{Path: path}})
			text := got.Render(console.Screen{})
			if *got.MatchesSave || got.Causes[0].Kind != test.want || !strings.Contains(got.Causes[0].Text, test.words) || !strings.Contains(text, test.words) {
				t.Errorf("got %+v in\n%swant first %s, with %q", got.Causes, text, test.want, test.words)
			}
		})
	}
}

func TestOtherTerrainIsNoticed(t *testing.T) {
	played, chunks := savetest.Played(t, 1)
	_, err := played.Blocks().Edit(t.Context(), geom.Between(geom.Pos{Y: -64}, geom.Pos{X: 15, Y: -20, Z: 15}),
		func(geom.Pos, block.State) block.State { return block.MustState("tuff") })
	check(t, err)
	spec := worldspec.Spec{Path: savetest.Write(t, played.Blocks(), chunks, nil)}
	if got := tell(t, Request{Pos: geom.Pos{Y: -40}, Workspace: played.Workspace(), Spec: spec}); got.Causes[0].Kind != Terrain {
		t.Errorf("got %+v, want other terrain first", got.Causes)
	}
}

func TestABlockThatIsNotGivenNamesWhatPlacesItNearby(t *testing.T) {
	played, chunks := savetest.Played(t, 1)
	p := geom.Pos{X: 8, Y: 40, Z: 8}
	check(t, played.Blocks().Set(t.Context(), p, block.MustState("oak_log")))
	spec := worldspec.Spec{Path: savetest.Write(t, played.Blocks(), chunks, nil)}
	got := tell(t, Request{Pos: p, Workspace: played.Workspace(), Spec: spec})
	if !slices.Equal(got.PlacedNearby, []string{"lab:posts"}) || got.Generated != "minecraft:air" || story.BlockOf(got.State) != "minecraft:oak_log" {
		t.Errorf("got %+v, want a saved log where the seed gives air, and lab:posts", got)
	}
	if i := got.Inferred; i == nil || i.Feature != "lab:posts" || i.Evidence != OnlyFeature || *got.MatchesSave || stages(got) != "fill" {
		t.Errorf("got\n%swant lab:posts inferred, and in no history", got.Render(console.Screen{}))
	}

	// All else in the chunk agrees, so if a player has been there, the log is that player's.
	spec.Path = savetest.Write(t, played.Blocks(), chunks, func(_ geom.ChunkPos, tree nbt.Compound) { tree["InhabitedTime"] = nbt.Long(1) })
	if got := tell(t, Request{Pos: p, Workspace: played.Workspace(), Spec: spec}); got.Inferred != nil {
		t.Errorf("got\n%swant no feature inferred", got.Render(console.Screen{}))
	}
}

func TestOrdersOfASeed(t *testing.T) {
	played, _ := savetest.Played(t, 0)
	spec := worldspec.Spec{Generated: new(worldspec.Generated)}.WithSeed(7)
	var worlds []*workspace.World
	for _, order := range survey.Orders(survey.Square(geom.ChunkPos{}, 25)) {
		w, err := spec.Build(played.Workspace())
		check(t, err)
		_, err = survey.Decorate(t.Context(), w, order, survey.DecorateOptions{Ordered: true})
		check(t, err)
		worlds = append(worlds, w)
	}
	seen := map[bool]bool{}
	granite := blocksOf(t, worlds[0], "granite")
	for i := 0; i < len(granite); i += len(granite) / 12 {
		held := 0
		for _, w := range worlds {
			if state, _ := w.Blocks().Block(t.Context(), granite[i]); state.Is(block.Must("granite")) {
				held++
			}
		}
		seen[held == len(worlds)] = true
		got := tell(t, Request{Pos: granite[i], Workspace: played.Workspace(), Spec: worldspec.Spec{}.WithSeed(7)})
		if got.feature() != "lab:granite" || got.Orders.Held != held || got.Orders.Tried != len(worlds) {
			t.Errorf("%v: got %s in %+v, want lab:granite in %d orders", granite[i], got.feature(), got.Orders, held)
		}
	}
	if len(seen) < 2 {
		t.Error("want both blocks that hold in every order, and blocks that do not")
	}
}

func TestAWorldGoesOnFromItsSave(t *testing.T) {
	played, chunks := savetest.Played(t, 1)
	p := geom.Pos{X: 8, Y: -40, Z: 8}
	check(t, played.Blocks().Set(t.Context(), p, block.Air))
	w, err := worldspec.Spec{Path: savetest.Write(t, played.Blocks(), chunks, nil)}.Build(played.Workspace())
	check(t, err)
	check(t, w.Set(t.Context(), p, block.MustState("torch")))
	got := tell(t, Request{Pos: p, World: w})
	if stages(got) != "fill save edit" || got.State != "minecraft:torch" || *got.MatchesSave {
		t.Errorf("got\n%swant stone, the save's air, and then the torch", got.Render(console.Screen{}))
	}
}
