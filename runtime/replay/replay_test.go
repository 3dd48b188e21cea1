package replay

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/console"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/savetest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/world"
)

// Specified: hzsh makes these saves itself, in an order that the search is not told. So they
// test the search and the counting, and say nothing of parity. Package why has the recorded test.

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func missesIn(t testing.TB, save *Save, order []geom.ChunkPos, pos geom.ChunkPos) int {
	w := save.Fresh.Fork()
	_, err := Decorate(t.Context(), w, order, workspace.RecordNothing)
	check(t, err)
	ours, errOurs := w.Blocks().Chunk(t.Context(), pos)
	saved, errSaved := save.Chunk(t.Context(), pos)
	check(t, errOurs, errSaved)
	return Misses(ours, saved)
}

func openPlayed(t testing.TB, edit savetest.Edit) *Save {
	played, chunks := savetest.Played(t, 4)
	save, err := Open(played.Workspace(), worldspec.Spec{Path: savetest.Write(t, played.Blocks(), chunks, edit)})
	check(t, err)
	return save
}

// The search is greedy, so it may leave a few misses.
func TestFitFindsAHiddenOrder(t *testing.T) {
	save := openPlayed(t, nil)
	var before, after int
	for pos := range Around(geom.ChunkPos{}, 1).All() {
		order, err := save.Fit(t.Context(), []geom.ChunkPos{pos}, Usual, survey.Pace{})
		check(t, err)
		before += missesIn(t, save, slices.Collect(Around(pos, 2).All()), pos)
		after += missesIn(t, save, order, pos)
	}
	if after*100 >= before {
		t.Errorf("got %d misses, want less than a hundredth of the default order's %d", after, before)
	}
}

func TestFitIsTheSameOnAnyCores(t *testing.T) {
	save := openPlayed(t, nil)
	short := Effort{margin: 2, runs: 8} // so that the order shows how the work was counted
	one, errOne := save.Fit(t.Context(), []geom.ChunkPos{{}}, short, survey.Pace{Jobs: 1})
	many, errMany := save.Fit(t.Context(), []geom.ChunkPos{{}}, short, survey.Pace{Jobs: 3})
	check(t, errOne, errMany)
	if !slices.Equal(one, many) {
		t.Errorf("got %v on three cores, want %v as on one", many, one)
	}
}

func TestFitRunsOnlyWhatTheGameHas(t *testing.T) {
	bare := geom.ChunkPos{X: 4, Z: 1}
	save := openPlayed(t, func(pos geom.ChunkPos, tree nbt.Compound) {
		if pos == bare {
			tree["Status"] = nbt.String("minecraft:terrain")
		}
	})
	order, err := save.Fit(t.Context(), []geom.ChunkPos{{X: 4}}, Usual, survey.Pace{})
	check(t, err)
	// The save ends at x 4. Its finished chunks show that those at 5 were decorated.
	for pos, want := range map[geom.ChunkPos]bool{bare: false, {X: 3}: true, {X: 5}: true, {X: 6}: false} {
		if slices.Contains(order, pos) != want {
			t.Errorf("got the order %v, want chunk %v in it: %v", order, pos, want)
		}
	}
}

func TestASwapTurnsOnlyPairsOfTheSiteThatMoves(t *testing.T) {
	var order []*site
	for pos := range Around(geom.ChunkPos{}, 2).All() {
		order = append(order, &site{pos: pos})
	}
	first, last := order[6], order[11] // which lie side by side
	for moves, rearrange := range map[*site]func([]*site){last: advanceLast, first: delayFirst} {
		swapped := slices.Clone(order)
		rearrange(swapped[6:12])
		for i, a := range order {
			for _, b := range order[i+1:] {
				turned := slices.Index(swapped, a) > slices.Index(swapped, b)
				if a == first && b == last && !turned || turned && a.pos.Distance(b.pos) == 1 && a != moves && b != moves {
					t.Errorf("moving %v: the pair of %v and %v: got turned %v", moves.pos, a.pos, b.pos, turned)
				}
			}
		}
	}
}

func verify(t *testing.T, r Request, jobs int) *Report {
	t.Helper()
	plan, err := r.Plan(t.Context())
	check(t, err)
	report, err := plan.Run(t.Context(), survey.Pace{Jobs: jobs})
	check(t, err)
	return report
}

func TestVerifyCountsByBlock(t *testing.T) {
	played, chunks := savetest.Played(t, 4)
	mined := geom.Pos{X: 3, Y: -50, Z: 5} // far under the blobs, and so stone
	check(t, played.Blocks().Set(t.Context(), mined, block.MustState("gold_block")))
	r := Request{Workspace: played.Workspace(), Spec: worldspec.Spec{Path: savetest.Write(t, played.Blocks(), chunks, nil)}}
	r.Chunks = survey.ChunksBetween(geom.ChunkPos{X: -1, Z: -1}, geom.ChunkPos{})
	want := map[string]Agreement{}
	box := geom.Between(geom.Pos{X: -16, Y: -64, Z: -16}, geom.Pos{X: 15, Y: 319, Z: 15})
	for p := range box.All() {
		state, err := played.Blocks().Block(t.Context(), p)
		check(t, err)
		want[state.Block().Name()] = want[state.Block().Name()].plus(Agreement{1, 1, 1})
	}
	want["minecraft:gold_block"] = Agreement{Saved: 1}
	want["minecraft:stone"] = want["minecraft:stone"].plus(Agreement{Predicted: 1})

	got := verify(t, r, 0)
	if !reflect.DeepEqual(got.Blocks, want) || want["minecraft:oak_log"].Saved == 0 {
		t.Errorf("got %v, want %v, with some logs", got.Blocks, want)
	}
	if got.Chunks != 4 || got.Exact != 3 || len(got.Worst) != 1 || got.Worst[0].At.Pos() != mined {
		t.Errorf("got %+v, want 3 exact chunks of 4, and the miss at %v", got, mined)
	}
	if text := got.Render(console.Screen{}); !strings.Contains(text, "hzsh why 3,-50,5 ") || !strings.Contains(text, "fitted") {
		t.Errorf("got %s, want the command that explains the miss, and that the order is fitted", text)
	}
}

func TestVerifyLeavesOut(t *testing.T) {
	played, chunks := savetest.Played(t, 4)
	path := savetest.Write(t, played.Blocks(), chunks, func(pos geom.ChunkPos, tree nbt.Compound) {
		switch pos {
		case geom.ChunkPos{X: -2, Z: -2}:
			tree["structures"] = nbt.Compound{"References": nbt.Compound{"minecraft:igloo": nbt.LongArray{0}}}
		case geom.ChunkPos{X: 2, Z: 2}:
			tree["blending_data"] = nbt.Compound{}
		case geom.ChunkPos{X: 2, Z: -2}, geom.ChunkPos{X: 3, Z: -2}:
			tree["InhabitedTime"] = nbt.Long(1)
		case geom.ChunkPos{X: -2, Z: 2}:
			tree["Status"] = nbt.String("minecraft:features")
		case geom.ChunkPos{X: 4, Z: 0}:
			tree["DataVersion"] = nbt.Int(1343)
		}
	})
	r := Request{Workspace: played.Workspace(), Spec: worldspec.Spec{Path: path}}
	// The rim has 32 chunks. One is unreadable, which puts 3 more at an edge, of which one is
	// also beside the upgraded chunk.
	want := LeftOut{Damaged: 1, Unfinished: 1, Edge: 31 + 3, Players: 2, Structures: 9, Upgraded: 8}
	plan, err := r.Plan(t.Context())
	check(t, err)
	if got := plan.sample; got.leftOut != want || got.chunks != 81-55 {
		t.Errorf("got %d chunks and %+v, want 26 and %+v", got.chunks, got.leftOut, want)
	}
	r.Touched = true
	plan, err = r.Plan(t.Context())
	check(t, err)
	if got := plan.sample.chunks; got != 26+19 {
		t.Errorf("got %d chunks with those that were touched, want 45", got)
	}
}

func TestVerifyIsTheSameOnAnyCores(t *testing.T) {
	played, chunks := savetest.Played(t, 5)
	path := savetest.Write(t, played.Blocks(), chunks, func(pos geom.ChunkPos, tree nbt.Compound) {
		if pos.X%4 != 0 || pos.Z%4 != 0 { // which leaves lone chunks, each a patch
			tree["InhabitedTime"] = nbt.Long(1)
		}
	})
	three, err := survey.NumberOfChunks(3)
	check(t, err)
	r := Request{Workspace: played.Workspace(), Spec: worldspec.Spec{Path: path}, Chunks: three}
	if one, many := verify(t, r, 1), verify(t, r, 3); one.Chunks != 3 || !reflect.DeepEqual(one, many) {
		t.Errorf("got %+v on three cores and %+v on one, want the same 3 chunks", many, one)
	}
}

func TestVerifyReportsWhatWasDoneWhenStopped(t *testing.T) {
	played, chunks := savetest.Played(t, 6)
	r := Request{Workspace: played.Workspace(), Spec: worldspec.Spec{Path: savetest.Write(t, played.Blocks(), chunks, nil)}}
	plan, err := r.Plan(t.Context())
	check(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	done := int64(len(plan.sample.patches[0]))
	report, err := plan.Run(ctx, survey.Pace{Jobs: 1, Progress: func(chunks, _ int64) {
		if chunks > done {
			stop()
		}
	}})
	if !errors.Is(err, context.Canceled) || report.Stopped == "" || report.Chunks != int(done) || done == 0 || done >= usualChunks {
		t.Errorf("got %v after %d chunks, and a report of %d, want the first patch alone", err, done, report.Chunks)
	}
	if all := report.All.Saved + report.Blocks["minecraft:air"].Saved; all != done*24*world.SectionVolume {
		t.Errorf("got %d blocks, want those of %d chunks", all, done)
	}
}

func BenchmarkFit(b *testing.B) {
	save := openPlayed(b, nil)
	for b.Loop() {
		_, err := save.Fit(b.Context(), []geom.ChunkPos{{}}, Usual, survey.Pace{})
		check(b, err)
	}
}
