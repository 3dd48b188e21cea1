package why

import (
	"flag"
	"slices"
	"strings"
	"sync"
	"testing"

	"hzsh/runtime/replay"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/worldgen/geom"
)

// Recorded: the logs and ores of a 26.2 save, in the middle 3 by 3 chunks of its overworld
// windows that have no structure within two chunks of their centre.
//
// Each chunk gets the search that hzsh why makes first, and all its blocks are judged from
// that. A block is right if the search gives it. The recordings also have an order that
// another implementation fitted to each window. Where that gives the block too, it must be
// by the same feature. The search never sees those orders.

var (
	allChunks = flag.Bool("why.all", false, "judge all nine chunks of each window, and not only the centre and a corner")
	gameData  = flag.String("why.vanilla", "26.2", "the version of the game's data")
)

type window struct {
	Save, Dimension string
	Centre          [2]int32
	Order           [][2]int32
}

func chunkAt(pair [2]int32) geom.ChunkPos { return geom.ChunkPos{X: pair[0], Z: pair[1]} }

func windowsWithoutStructures(t *testing.T, save *replay.Save) []window {
	records := save.Records()
	return slices.DeleteFunc(reference.JSON[[]window](t, "recorded/terrain/orders.json"), func(w window) bool {
		if w.Save != "save-26.2" || w.Dimension != "overworld" {
			return true
		}
		return slices.ContainsFunc(slices.Collect(replay.Around(chunkAt(w.Centre), 2).All()), func(pos geom.ChunkPos) bool {
			record, _ := records.Of(pos)
			return len(record.References) > 0
		})
	})
}

func isJudged(pos, centre geom.ChunkPos) bool {
	if testing.Short() {
		return pos == centre
	}
	return *allChunks || pos == centre || pos == geom.ChunkPos{X: centre.X + 1, Z: centre.Z + 1}
}

// lastWriters returns the outermost feature that last wrote each block of a run.
func lastWriters(run *workspace.Run) map[geom.Pos]string {
	writers := map[geom.Pos]string{}
	for _, write := range run.Journal.Writes {
		frame := write.By
		for frame.Parent != nil {
			frame = frame.Parent
		}
		writers[write.Pos] = frame.Def.Meta().ID()
	}
	return writers
}

// A tally counts, by the suffix of a block's id, the saved blocks and those that were right.
type tally struct {
	sync.Mutex
	saved, right map[string]int
}

func (into *tally) judgeWindow(t *testing.T, save *replay.Save, w window) {
	var order []geom.ChunkPos
	for _, pair := range w.Order {
		order = append(order, chunkAt(pair))
	}
	other, err := replay.Decorate(t.Context(), save.Fresh.Fork(), order, workspace.RecordWrites)
	check(t, err)
	otherWriters := lastWriters(other)
	for pos := range replay.Around(chunkAt(w.Centre), 1).All() {
		if !isJudged(pos, chunkAt(w.Centre)) {
			continue
		}
		s := scene{save: save, pos: pos.Corner(0)}
		s.saved, err = save.Chunk(t.Context(), pos)
		check(t, err)
		s.attempt, err = s.try(t.Context(), replay.Usual, survey.Pace{Jobs: 1})
		check(t, err)
		others, err := other.After.Chunk(t.Context(), pos)
		check(t, err)
		writers, d := lastWriters(s.run), save.Dimension()
		into.Lock()
		for p := range geom.Between(pos.Corner(d.MinY), pos.Corner(d.MaxY()).Offset(15, 0, 15)).All() {
			saved := s.saved.RawBlock(p).Block()
			suffix := saved.Name()[strings.LastIndex(saved.Name(), "_")+1:]
			into.saved[suffix]++
			if s.ours.RawBlock(p).Is(saved) && (!others.RawBlock(p).Is(saved) || writers[p] == otherWriters[p]) {
				into.right[suffix]++
			}
		}
		into.Unlock()
	}
}

func TestRecordedLogsAndOres(t *testing.T) {
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/"+*gameData)})
	save, err := replay.Open(ws, worldspec.Spec{Path: reference.Path(t, "recorded/save-26.2")})
	check(t, err)
	windows := windowsWithoutStructures(t, save)
	if len(windows) != 11 {
		t.Fatalf("got %d windows, want 11", len(windows))
	}
	got := &tally{saved: map[string]int{}, right: map[string]int{}}
	t.Run("windows", func(t *testing.T) {
		for i, w := range windows {
			if testing.Short() && i%4 != 0 {
				continue
			}
			t.Run(chunkAt(w.Centre).String(), func(t *testing.T) {
				t.Parallel()
				got.judgeWindow(t, save, w)
			})
		}
	})
	for suffix, want := range map[string]float64{"log": 95, "ore": 99} {
		percent := 100 * float64(got.right[suffix]) / float64(got.saved[suffix])
		t.Logf("%ss: %d of %d (%.2f%%)", suffix, got.right[suffix], got.saved[suffix], percent)
		if got.saved[suffix] == 0 || percent < want {
			t.Errorf("%ss: got %.2f%%, want at least %v%%", suffix, percent, want)
		}
	}
}
