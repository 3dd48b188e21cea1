package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/console"
	"hzsh/runtime/explain"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// This file adds types that the game lacks, and shows that a declaration and a row
// are all that check and explain need. Each toy has a twin with the same algorithm
// that declares nothing, as the control.

func init() {
	placement.Modifiers.Add(
		codec.Declare[sprinkle]("toy_sprinkle", "Moves a position to the ground of a random column."),
		codec.Declare[plainSprinkle]("plain_sprinkle", "The same, with no traits."),
	)
	feature.Features.Add(
		codec.Declare[goalposts]("toy_goalposts", "Two blocks, as far to the east as to the west."),
		codec.Declare[plainGoalposts]("plain_goalposts", "The same, with no traits."),
	)
}

type sprinkle struct {
	codec.Def
	Ceiling int32 `label:"true" doc:"The highest y that is kept."`
}

func (m *sprinkle) Modify(c *placement.Context, p geom.Pos, emit func(geom.Pos)) {
	p.X += c.Rand.IntN(16)
	p.Z += c.Rand.IntN(16)
	p.Y = c.Height(world.OceanFloor, p.X, p.Z)
	if p.Y <= m.Ceiling {
		emit(p)
	}
}

func (*sprinkle) Traits() placement.ModifierTraits {
	return placement.ModifierTraits{Scatters: true, SetsHeight: true, ReadsBlocks: true}
}

func (m *sprinkle) DropReason() string { return fmt.Sprint("the ground is above y ", m.Ceiling) }

type plainSprinkle struct {
	codec.Def
	Ceiling int32 `doc:"The highest y that is kept."`
}

func (m *plainSprinkle) Modify(c *placement.Context, p geom.Pos, emit func(geom.Pos)) {
	(&sprinkle{Ceiling: m.Ceiling}).Modify(c, p, emit)
}

type goalposts struct {
	codec.Def
	Span int32 `label:"true" doc:"How far each block is from the origin."`
}

func (f *goalposts) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.Sturdy(origin.Down(1), geom.Up) {
		return c.Refuse("the pitch is not firm", origin.Down(1))
	}
	post := block.MustState("glass")
	c.Set(origin.Offset(-f.Span, 0, 0), post, world.Quiet)
	c.Set(origin.Offset(f.Span, 0, 0), post, world.Quiet)
	return true
}

func (f *goalposts) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{Radius: new(value.Exactly(f.Span)), NeedsGround: true}
}

type plainGoalposts struct {
	codec.Def
	Span int32 `doc:"How far each block is from the origin."`
}

func (f *plainGoalposts) Place(c *placement.Context, origin geom.Pos) bool {
	return (&goalposts{Span: f.Span}).Place(c, origin)
}

func sprinkling(kind string, ceiling int) string {
	return fmt.Sprintf(`{'type': '%s_sprinkle', 'ceiling': %d}`, kind, ceiling)
}

func posts(kind string, span int) string {
	return fmt.Sprintf(`{'type': '%s_goalposts', 'span': %d}`, kind, span)
}

// checkAndExplain runs both tools on a pack's lab:thing.
func checkAndExplain(t *testing.T, p pack) (Report, explain.Report) {
	t.Helper()
	data := workspace.Options{Vanilla: "none", Packs: []string{p.write(t)}}
	ws := workspace.New(data)
	what, err := workspace.Placeable(workspace.Resolver(ws.Registry), "lab:thing")
	if err != nil {
		t.Fatal(err)
	}
	plan, err := explain.Request{Where: scenario.Request{Workspace: ws}, What: what}.Plan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	explained, err := plan.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return mustRun(t, Request{Data: data}), explained
}

// A verdict is a pack, and what the two tools must say of it.
type verdict struct {
	name     string
	pack     pack
	findings []string // as expect takes them
	warnings []string // the start of each of explain's
	shows    []string // in explain's text, with single spaces
}

func testVerdicts(t *testing.T, cases []verdict) {
	for _, want := range cases {
		t.Run(want.name, func(t *testing.T) {
			t.Parallel()
			checked, explained := checkAndExplain(t, want.pack)
			expect(t, checked, want.findings...)
			if !slices.EqualFunc(explained.Warnings, want.warnings, strings.HasPrefix) {
				t.Errorf("got the warnings %q, want %q", explained.Warnings, want.warnings)
			}
			text := explained.Render(console.Screen{})
			for _, shown := range want.shows {
				if !strings.Contains(strings.Join(strings.Fields(text), " "), shown) {
					t.Errorf("got no %q in\n%s", shown, text)
				}
			}
		})
	}
}

func TestAToyModifier(t *testing.T) {
	toy := sprinkling("toy", 300)
	testVerdicts(t, []verdict{{
		name:  "it spreads positions and gives them a height",
		pack:  lab(poppy, count(9), toy, inBiome),
		shows: []string{"toy_sprinkle 300 9 → 9", "Placed"},
	}, {
		name:     "without it, both are missed",
		pack:     lab(poppy, count(9), inBiome),
		findings: []string{"warning no-spread", "warning places-nothing chooses a height"},
		warnings: []string{"Every origin has chunk-local x=0, z=0"},
	}, {
		name:     "a biome filter before it is early",
		pack:     lab(poppy, inBiome, toy),
		findings: []string{"warning biome-filter-early biome (index 0) precedes toy_sprinkle (index 1) | y -64"},
		warnings: []string{"The biome filter (index 0) runs before toy_sprinkle (index 1), so it tests y -64"},
	}, {
		name:     "a count after it stacks",
		pack:     lab(poppy, toy, count(9), inBiome),
		findings: []string{"warning stacked-positions 9 origins"},
		warnings: []string{"9 origins share 1 distinct XZ column"},
	}, {
		name:  "it says why it drops a position",
		pack:  lab(poppy, count(9), sprinkling("toy", -99), inBiome),
		shows: []string{"toy_sprinkle -99 dropped every position: the ground is above y -99."},
	}, {
		name:  "its twin raises no false alarm",
		pack:  lab(poppy, count(9), sprinkling("plain", 300), inBiome),
		shows: []string{"plain_sprinkle 9 → 9", "Placed"},
	}, {
		name: "its twin is not known to make a filter early",
		pack: lab(poppy, inBiome, sprinkling("plain", 300)),
	}, {
		name:  "its twin has the default reason",
		pack:  lab(poppy, count(9), sprinkling("plain", -99), inBiome),
		shows: []string{"plain_sprinkle dropped every position: it gave no position."},
	}})
}

func TestAToyFeature(t *testing.T) {
	testVerdicts(t, []verdict{{
		name:  "it reaches the edge of the zone",
		pack:  lab(posts("toy", 16), square, surface, inBiome),
		shows: []string{"toy_goalposts 16 1 → 1 2 blocks"},
	}, {
		name:     "it reaches past it",
		pack:     lab(posts("toy", 32), square, surface, inBiome),
		findings: []string{"warning far-write x and z reach -32..47 | 100% of attempts land outside | seed"},
		warnings: []string{"2 writes fell outside the 3×3 chunks"},
	}, {
		name:     "its twin's reach is measured",
		pack:     lab(posts("plain", 24), count(64), square, surface, inBiome),
		findings: []string{"warning far-write x reaches -24..39 and z 0..15 | about 99% of attempts reach outside"},
		warnings: []string{"64 writes fell outside"},
		shows:    []string{"plain_goalposts 64 →"},
	}, {
		name:     "it needs ground",
		pack:     lab(posts("toy", 2), square, inBiome),
		findings: []string{"warning places-nothing chooses a height | bottom layer"},
		warnings: []string{"No modifier chooses a height"},
		shows:    []string{"Nothing was placed", "the pitch is not firm"},
	}, {
		name:  "its twin is not known to",
		pack:  lab(posts("plain", 2), square, inBiome),
		shows: []string{"Nothing was placed", "the pitch is not firm"},
	}})
}

// Each of these is a definition on which two separate lints would easily differ.
func TestCheckAndExplainAgree(t *testing.T) {
	gold := ore(8, "stone")
	reversed := heights(`{'absolute': 60}`, `{'absolute': 10}`)
	never := filter(`{'type': 'height_range', 'min_inclusive': {'absolute': 9}, 'max_inclusive': {'absolute': 0}}`)
	short := `{'type': 'height_range', 'height': {'type': 'biased_to_bottom', 'inner': 8,
		'min_inclusive': {'absolute': 0}, 'max_inclusive': {'absolute': 5}}}`
	testVerdicts(t, []verdict{{
		name:     "a filter before in_square",
		pack:     lab(gold, underground, inBiome, square),
		findings: []string{"warning biome-filter-early"},
		warnings: []string{"The biome filter (index 1) runs before in_square (index 2), so it tests the chunk's corner"},
	}, {
		name:     "a filter before a nested heightmap",
		pack:     lab(all(placed(poppy, surface)), square, inBiome),
		findings: []string{"warning biome-filter-early"},
		warnings: []string{"The biome filter (index 1) runs before a nested heightmap"},
	}, {
		name:     "a patch at the corner",
		pack:     lab(poppy, surface, inBiome, count(30), spread(5)),
		findings: []string{"warning no-spread"},
		warnings: []string{"Every origin is within 5 blocks of chunk-local x=0, z=0"},
	}, {
		name:     "one stacked branch",
		pack:     lab(all(placed(moss), placed(gold, count(5))), square, underground, inBiome),
		findings: []string{"warning stacked-positions"},
		warnings: []string{"5 origins of lab:thing > overlay > feature.features[1] > ore share"},
	}, {
		name: "a tower on purpose",
		pack: lab(moss, square, count(5), surface, inBiome),
	}, {
		name:     "a predicate's range",
		pack:     lab(moss, square, surface, never, inBiome),
		findings: []string{"warning empty-height"},
		warnings: []string{"In lab:yard (generator height 384) the height range is 9..0, which is empty, so the predicate"},
	}, {
		name:     "a range too short for inner",
		pack:     lab(moss, square, short, inBiome),
		findings: []string{"warning empty-height"},
		warnings: []string{"In lab:yard (generator height 384) the height range is 0..5, which is too short for inner"},
	}, {
		name: "switched off",
		pack: lab(ore(0, "stone"), inBiome, count(9), reversed),
	}})
}
