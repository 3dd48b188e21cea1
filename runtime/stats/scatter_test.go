package stats

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
)

// planOf plans hzsh stats --seed for a placed feature, or for the blocks of a #tag.
func planOf(tb testing.TB, seed int64, what string) *Plan {
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(tb, "vanilla/26.3")})
	r := Request{Where: scenario.Request{Workspace: ws, Spec: worldspec.Spec{}.WithSeed(seed)}}
	if strings.HasPrefix(what, "#") {
		r.Blocks = []string{what}
	} else {
		r.Features = []codec.Definition{must(must(ws.Registry())(tb).Placed(what))(tb)}
	}
	return must(r.Plan(tb.Context()))(tb)
}

// The expected counts are those of the chunks themselves, once they and their neighbours are decorated and settled.
func TestAnAreaIsCountedAsAPlayerFindsIt(t *testing.T) {
	t.Parallel()
	w := planOf(t, 5, "ore_gold").scenario.World
	area := survey.Rectangle(geom.ChunkPos{X: 3, Z: -2}, geom.ChunkPos{X: 5, Z: 0})
	finished := w.Fork()
	options := survey.DecorateOptions{RunOptions: workspace.RunOptions{Settle: true}}
	must(survey.Decorate(t.Context(), finished, withNeighbours(slices.Collect(area.All())), options))(t)
	box := geom.Between(area.Min.Corner(-64), area.Max.Corner(319).Offset(15, 0, 15))
	want := map[string]int64{}
	for _, c := range must(w.Blocks().DiffBox(t.Context(), finished.Blocks(), box))(t) {
		want[c.After.Block().Name()]++
	}
	var tuff int64
	if err := finished.Blocks().Scan(t.Context(), box, func(_ geom.Pos, s block.State) {
		if s.Is(block.Must("tuff")) {
			tuff++
		}
	}); err != nil {
		t.Fatal(err)
	}

	request := Request{Where: scenario.Request{World: w}, Chunks: survey.ChunksBetween(area.Min, area.Max)}
	report := must(must(request.Plan(t.Context()))(t).Run(t.Context(), survey.Pace{}))(t)
	got := map[string]int64{}
	for id, b := range report.Blocks {
		got[id] = b.Total
	}
	if len(want) < 20 || !maps.Equal(got, want) {
		t.Errorf("got %v, want %v, of at least 20 kinds", got, want)
	}
	request.Blocks = []string{"tuff"}
	report = must(must(request.Plan(t.Context()))(t).Run(t.Context(), survey.Pace{}))(t)
	var ofSources int64
	for _, s := range report.Sources {
		ofSources += s.Total
	}
	if report.All.Total != tuff || ofSources != tuff {
		t.Errorf("got %d tuff, and %d from its sources, want %d", report.All.Total, ofSources, tuff)
	}
}

// Recorded: the figures are those of the 497 finished overworld chunks of recorded/save-26.2, by a
// count of its blocks. They are a sample too, of 13 places, and so may be out by about as much as ours.
func TestTheDefaultSampleHasARealWorldsOres(t *testing.T) {
	t.Parallel()
	ores := map[string]float64{"diamond": 24.5, "redstone": 34.6, "iron": 75.3, "gold": 25.4, "lapis": 23.3}
	plan := planOf(t, 0, "#diamond_ores")
	run := &plan.sample.Runs[0]
	var blocks []block.Block
	for ore := range ores {
		blocks = append(blocks, block.Must(ore+"_ore"), block.Must("deepslate_"+ore+"_ore"))
	}
	run.Subjects[0].Blocks = new(block.NewSet(blocks...))
	report := must(plan.Run(t.Context(), survey.Pace{}))(t)
	for ore, want := range ores {
		upper, lower := report.Blocks["minecraft:"+ore+"_ore"], report.Blocks["minecraft:deepslate_"+ore+"_ore"]
		got, margin := upper.PerChunk+lower.PerChunk, math.Hypot(upper.Margin, lower.Margin)
		if math.Abs(got-want) > math.Sqrt2*margin || margin > want/5 {
			t.Errorf("%s: got %.1f ± %.1f, want %.1f", ore, got, margin, want)
		}
	}
	if y := *report.Blocks["minecraft:deepslate_diamond_ore"].BestY; y < -59 || y > -53 {
		t.Errorf("got the most diamonds at y %d, want just above the bedrock", y)
	}
}

// The same plots are measured with their own rim of terrain, and with a borrowed one.
func TestABorrowedRimKeepsTheRates(t *testing.T) {
	t.Parallel()
	plan := planOf(t, 2, "#leaves")
	plan.sample.Chunks = 63
	plan.sample.Runs[0].Subjects[0].Blocks = nil
	got := must(plan.Run(t.Context(), survey.Pace{}))(t)
	plan.sample.plain = true
	want := must(plan.Run(t.Context(), survey.Pace{}))(t)
	compared := 0
	for id, b := range want.Blocks {
		if b.PerChunk < 10 {
			continue
		}
		compared++
		if gap := math.Abs(got.Blocks[id].PerChunk - b.PerChunk); gap > b.Margin/4 {
			t.Errorf("%s: got %.1f, want %.1f ± %.1f, to within a quarter of that", id, got.Blocks[id].PerChunk, b.PerChunk, b.Margin)
		}
	}
	if compared < 15 {
		t.Errorf("got %d common blocks, want at least 15", compared)
	}
}
