package template_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"hzsh/testdata/scenetest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
)

// The expected values here are specified. The recorded scenes of both features
// are replayed with all the others.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// column returns a template of the given states, from the bottom up. A state
// may be followed by a space and one key=value of block entity data.
func column(states string) *structure.Template {
	t := &structure.Template{Size: geom.Pos{X: 1, Z: 1}, Palettes: [][]block.State{nil}}
	for text := range strings.SplitSeq(states, "; ") {
		state, data, _ := strings.Cut(text, " ")
		b := structure.Block{Pos: geom.Pos{Y: t.Size.Y}, Index: t.Size.Y}
		if key, value, ok := strings.Cut(data, "="); ok {
			b.Data = nbt.Compound{key: nbt.String(value)}
		}
		t.Palettes[0], t.Blocks = append(t.Palettes[0], scenetest.State(state)), append(t.Blocks, b)
		t.Size.Y++
	}
	return t
}

// load decodes a feature in a pack whose one structure is lab:piece.
func load(t *testing.T, piece *structure.Template, json string) (placement.Feature, error) {
	var file bytes.Buffer
	must(0, piece.WriteNBT(&file))
	folder := t.TempDir()
	must(0, os.CopyFS(folder, fstest.MapFS{
		"pack.mcmeta":                       {Data: []byte(`{"pack": {"description": "", "min_format": 121, "max_format": 121}}`)},
		"data/lab/structure/piece.nbt":      {Data: file.Bytes()},
		"data/lab/worldgen/feature/it.json": {Data: []byte(strings.ReplaceAll(json, "'", `"`))},
	}))
	return must(datapack.Load(datapack.Options{Packs: []string{folder}})).Feature("lab:it")
}

func templateJSON(rotation, processors string) string {
	return fmt.Sprintf(`{'type': 'template', 'processors': [%s],
		'templates': [{'weight': 1, 'data': {'id': 'lab:piece', 'rotations': ['%s']}}]}`, processors, rotation)
}

// place runs a template feature at scenetest.Here. It also returns a copy of
// the stream as it was after the draws of entry, rotation and palette.
func place(t *testing.T, piece *structure.Template, scene, rotation, processors string) (*world.Region, *random.Stream) {
	r := scenetest.Region(t, scene, world.Options{})
	twin := r.Rand.Copy()
	for range 3 {
		twin.IntN(1)
	}
	if !must(load(t, piece, templateJSON(rotation, processors))).Place(placement.NewContext(r, nil), scenetest.Here) {
		t.Error("the feature was not placed")
	}
	return r, twin
}

func wantColumn(t *testing.T, r *world.Region, want string) {
	t.Helper()
	for y, state := range column(want).Palettes[0] {
		if got := r.Block(scenetest.Here.Up(int32(y))); got != state {
			t.Errorf("got %v at height %d, want %v", got, y, state)
		}
	}
}

func wantSameStream(t *testing.T, got, want *random.Stream) {
	t.Helper()
	if got.Long() != want.Long() {
		t.Errorf("the stream is at %v, want %v", got, want)
	}
}

func dataAt(r *world.Region, y int32) string {
	return r.Chunk(geom.ChunkPos{}).BlockEntity(scenetest.Here.Up(y)).String()
}

func rule(fields string) string {
	return `{'processor_type': 'rule', 'rules': [{'input_predicate': {'predicate_type': 'always_true'},
		'location_predicate': {'predicate_type': 'always_true'}, ` + fields + `}]}`
}

func TestProcessorsThatDrawNothing(t *testing.T) {
	for name, test := range map[string]struct{ piece, scene, processors, want string }{
		"nop":    {"stone; air", "up:dirt", `{'processor_type': 'nop'}`, "stone; air"},
		"ignore": {"oak_log[axis=x]; stone", "here:dirt", `{'processor_type': 'block_ignore', 'blocks': ['oak_log']}`, "dirt; stone"},
		"protected": {"stone; stone", "here:dirt up:clay",
			`{'processor_type': 'protected_blocks', 'value': 'clay'}`, "stone; clay"},
		"gravity": {"stone; clay", "up:dirt", `{'processor_type': 'gravity', 'heightmap': 'WORLD_SURFACE', 'offset': 1}`, "air; dirt; air; stone; clay"},
		"jigsaw": {"jigsaw final_state=oak_log[axis=z]; jigsaw final_state=structure_void", "up:dirt",
			`{'processor_type': 'jigsaw_replacement'}`, "oak_log[axis=z]; dirt"},
		"jigsaws that cannot be read": {"jigsaw final_state=stone[x=y]; jigsaw final_state=nope; jigsaw final_state=; " +
			"jigsaw final_state=oak_log[axis=w]; jigsaw final_state=oak_log[axis=x", "here:dirt up:dirt up.up:dirt",
			`{'processor_type': 'jigsaw_replacement'}`, "dirt; dirt; dirt; air; air"},
		"jigsaws with more or less": {"jigsaw final_state=stone{a:1}; jigsaw final_state=oak_log[axis=x]]; jigsaw pool=a", "up.up:dirt",
			`{'processor_type': 'jigsaw_replacement'}`, "stone; oak_log[axis=x]; air"},
		"a bad position test is always_true": {"dirt", "", rule(`'output_state': 'clay', 'position_predicate': {'predicate_type': 'nope'}`), "clay"},
		"a bad modifier is passthrough": {"dirt", "",
			rule(`'output_state': 'clay', 'block_entity_modifier': {'type': 'append_loot', 'loot_table': 'A'}`), "clay"},
		"lava": {"oak_slab; mud; oak_slab", "here:lava up:lava", `{'processor_type': 'lava_submerged_block'}`, "lava; mud; oak_slab"},
		"blackstone": {"stone_stairs[facing=east,half=top]; dirt", "", `{'processor_type': 'blackstone_replace'}`,
			"polished_blackstone_stairs[facing=east,half=top]; dirt"},
		"position": {"dirt; dirt; dirt", "", rule(`'output_state': 'clay', 'position_predicate':
			{'predicate_type': 'axis_aligned_linear_pos', 'min_chance': -1, 'max_chance': 1, 'min_dist': 1, 'max_dist': 2}`), "dirt; dirt; clay"},
		"water stays and falls": {"oak_slab; oak_slab; oak_slab[type=double]; oak_slab", "up:water up.up:water", "",
			"oak_slab[waterlogged=true]; oak_slab[waterlogged=true]; oak_slab[type=double]; oak_slab"},
		"own water stays put": {"oak_slab; water", "", "", "oak_slab; water"},
		"fire goes out":       {"campfire", "here:water", "", "campfire[lit=false,waterlogged=true]"},
		"shapes follow":       {"oak_fence; poppy", "east:stone", "", "oak_fence[east=true]; air"},
	} {
		t.Run(name, func(t *testing.T) {
			r, twin := place(t, column(test.piece), test.scene, "none", test.processors)
			wantColumn(t, r, test.want)
			wantSameStream(t, r.Rand, twin)
		})
	}
}

func TestRotDrawsForCubesThenShapesThenData(t *testing.T) {
	piece := column(strings.Repeat("furnace a=b; oak_slab; stone; ", 6) + "clay")
	r, twin := place(t, piece, "", "none", `{'processor_type': 'block_rot', 'integrity': 0.5, 'rottable_blocks': ['furnace', 'oak_slab', 'stone']}`)
	for first := int32(2); first >= 0; first-- {
		for y := first; y < 18; y += 3 {
			if kept := twin.Float() <= 0.5; r.IsAir(scenetest.Here.Up(y)) == kept {
				t.Errorf("height %d: got %v, want kept = %v", y, r.Block(scenetest.Here.Up(y)), kept)
			}
		}
	}
	wantSameStream(t, r.Rand, twin)
}

func TestRotSeesWhatEarlierProcessorsMade(t *testing.T) {
	r, twin := place(t, column("stone"), "", "none",
		rule(`'output_state': 'dirt'`)+`, {'processor_type': 'block_rot', 'integrity': 0, 'rottable_blocks': 'dirt'}`)
	twin.Float() // the fourth draw
	wantColumn(t, r, "air")
	wantSameStream(t, r.Rand, twin)
}

func TestARuleReadsTheWorldOnlyIfItMust(t *testing.T) {
	test := func(block string) string { return `{'predicate_type': 'block_match', 'block': '` + block + `'}` }
	reads := func(rules ...[2]string) int {
		var list []string
		for _, r := range rules {
			list = append(list, `{'input_predicate': `+r[0]+`, 'location_predicate': `+r[1]+`, 'output_state': 'stone'}`)
		}
		var events []world.Event
		r := scenetest.Region(t, "", scenetest.Record(world.OnRead, &events))
		json := templateJSON("none", `{'processor_type': 'rule', 'rules': [`+strings.Join(list, ", ")+`]}`)
		must(load(t, column("stone"), json)).Place(placement.NewContext(r, nil), scenetest.Here)
		return len(events)
	}
	none, onClay := reads(), [2]string{test("stone"), test("clay")}
	got := []int{reads([2]string{test("dirt"), test("clay")}), reads([2]string{test("stone"), `{'predicate_type': 'always_true'}`}), reads(onClay, onClay)}
	if want := []int{none, none, none + 2}; !slices.Equal(got, want) {
		t.Errorf("got %v reads, want %v", got, want)
	}
}

// placeFossil runs a fossil at (8, 60, 8) in stone. It returns the blocks written, and the draws that were floats.
func placeFossil(t *testing.T, piece *structure.Template, bones, overlay, processors string) (written, floats int) {
	f := must(load(t, piece, fmt.Sprintf(`{'type': 'fossil', 'fossil_structures': ['%s'], 'overlay_structures': ['%s'],
		'fossil_processors': [%s], 'overlay_processors': [], 'max_empty_corners_allowed': 0}`, bones, overlay, processors)))
	d := world.Dimension{Height: 96}
	w := world.New(d, 0, world.Repeat(world.FlatChunk(d, slices.Repeat([]block.State{block.MustState("stone")}, 80)), world.Recipe{}))
	var events []world.Event
	stream := random.NewLegacy(0)
	c := placement.NewContext(world.NewRegion(t.Context(), w, geom.ChunkPos{}, stream, scenetest.Record(world.OnWrite, &events)), nil)
	if placed := c.PlaceFeature(f, geom.Pos{X: 8, Y: 60, Z: 8}); !placed || c.Close() != nil {
		t.Fatalf("the fossil was not placed: %v", c.Err())
	}
	const integers = 4 // the rotation, the entry, the depth, and the palette of the one file that exists
	return len(events), int(stream.Draws()) - integers
}

func TestAFossilIsClippedBeforeItsProcessorsRun(t *testing.T) {
	spine := column("bone_block")
	for x := range int32(63) {
		spine.Blocks = append(spine.Blocks, structure.Block{Pos: geom.Pos{X: x + 1}})
	}
	spine.Size.X = 64
	const rot = `{'processor_type': 'block_rot', 'integrity': 1}`
	for processors, want := range map[string]int{
		rot: 48, rot + `, {'processor_type': 'capped', 'limit': 1, 'delegate': {'processor_type': 'nop'}}`: 64,
	} {
		if written, floats := placeFossil(t, spine, "lab:piece", "lab:absent", processors); written != 48 || floats != want {
			t.Errorf("%s: got %d blocks and %d floats, want 48 and %d", processors, written, floats, want)
		}
	}
}

func TestAMissingStructureIsEmpty(t *testing.T) {
	f := must(load(t, column("stone"), `{'type': 'template', 'templates': [
		{'weight': 1, 'data': {'id': 'lab:absent', 'rotations': ['none']}}, {'weight': 1, 'data': {'id': 'lab:piece', 'rotations': ['none']}}]}`))
	r := scenetest.Region(t, "", world.Options{})
	twin, outcomes := r.Rand.Copy(), map[bool]bool{}
	for range 8 {
		exists := twin.IntN(2) == 1
		twin.IntN(1)
		if exists {
			twin.IntN(1) // the palette
		}
		if got := f.Place(placement.NewContext(r, nil), scenetest.Here); got != exists {
			t.Errorf("got placed = %t, want %t", got, exists)
		}
		outcomes[exists] = true
	}
	wantSameStream(t, r.Rand, twin)
	if len(outcomes) != 2 {
		t.Error("the stream never picked one of the entries")
	}
	if written, floats := placeFossil(t, column("bone_block"), "lab:absent", "lab:piece", ""); written != 1 || floats != 0 {
		t.Errorf("got %d blocks and %d floats from a fossil without bones, want its overlay's 1 and none", written, floats)
	}
}

func TestBlockAge(t *testing.T) {
	r, twin := place(t, column("brick_slab[type=top]; dirt"+strings.Repeat("; stone", 8)), "", "none", `{'processor_type': 'block_age', 'mossiness': 1}`)
	want := "mossy_stone_brick_slab[type=top]; dirt"
	for range 8 {
		if twin.Float() >= 0.5 {
			want += "; stone"
			continue
		}
		twin.IntN(4)
		twin.IntN(2)
		stairs := fmt.Sprintf("; mossy_stone_brick_stairs[facing=%v", geom.Horizontals[twin.IntN(4)])
		stairs += []string{",half=top]", ",half=bottom]"}[twin.IntN(2)]
		twin.Float()
		want += []string{"; mossy_stone_bricks", stairs}[twin.IntN(2)]
	}
	twin.Float() // the slab, which is no cube
	wantColumn(t, r, want)
	wantSameStream(t, r.Rand, twin)
}

func TestCappedCountsOnlyChanges(t *testing.T) {
	states := []string{"dirt", "clay", "dirt", "dirt", "clay", "dirt", "clay", "dirt"}
	r, twin := place(t, column(strings.Join(states, "; ")), "", "none",
		`{'processor_type': 'capped', 'limit': 3, 'delegate': `+rule(`'output_state': 'clay'`)+`}`)
	order := []int{0, 1, 2, 3, 4, 5, 6, 7}
	random.Shuffle(random.NewLegacy(r.Seed()).Positional().At(scenetest.Here), order)
	for _, y := range slices.DeleteFunc(order, func(y int) bool { return states[y] == "clay" })[:3] {
		states[y] = "clay"
	}
	wantColumn(t, r, strings.Join(states, "; "))
	wantSameStream(t, r.Rand, twin)
}

func TestContainersDrawLootSeeds(t *testing.T) {
	r, twin := place(t, column("barrel a=b; copper_chest LootTable=lab:loot; chest; furnace a=b"), "", "none", "")
	twin.Long()
	got := []string{dataAt(r, 0), dataAt(r, 1), dataAt(r, 2), dataAt(r, 3)}
	want := []string{
		`{a:"b",id:"minecraft:barrel"}`, fmt.Sprintf(`{LootTable:"lab:loot",LootTableSeed:%dL,id:"minecraft:chest"}`, twin.Long()),
		`{}`, `{a:"b",id:"minecraft:furnace"}`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	wantSameStream(t, r.Rand, twin)
}

func TestDataModifiers(t *testing.T) {
	seed := random.NewLegacy(random.PositionSeed(scenetest.Here)).Long()
	for modifier, want := range map[string]string{
		`'passthrough'`:                       `a:"b",`,
		`'clear'`:                             ``,
		`'append_loot', 'loot_table': 'well'`: fmt.Sprintf(`LootTable:"minecraft:well",LootTableSeed:%dL,a:"b",`, seed),
		`'append_static', 'data': {'b': {'c': [1.0, 300, 70000, 5e9, 0.5, 0.1, true]}}`: `a:"b",b:{c:[1b,300s,70000,5000000000L,0.5f,0.1d,1b]},`,
	} {
		r, _ := place(t, column("furnace a=b"), "down:stone", "none", rule(`'output_state': 'suspicious_sand', 'block_entity_modifier': {'type': `+modifier+`}`))
		if got, want := dataAt(r, 0), `{`+want+`id:"minecraft:brushable_block"}`; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTurnsAboutTheMiddle(t *testing.T) {
	piece := column("oak_log[axis=x]")
	piece.Size = geom.Pos{X: 4, Y: 1, Z: 7}
	piece.Entities = []structure.Entity{{Entity: world.Entity{X: 0.5, Z: 0.5, Data: nbt.Compound{"id": nbt.String("minecraft:pig")}}}}
	r, _ := place(t, piece, "", "clockwise_90", "")
	corner := scenetest.Here.Offset(3, 0, -2)
	entities := r.Chunk(geom.ChunkPos{}).Entities()
	if got := r.Block(corner); got != scenetest.State("oak_log[axis=z]") || len(entities) != 1 || entities[0].Pos() != corner {
		t.Errorf("got %v and entities %v, want a log along z and a pig at %v", got, entities, corner)
	}
}

func TestDecodingErrors(t *testing.T) {
	for want, json := range map[string]string{
		"minecraft:igloo is not built in": `{'type': 'template', 'templates': [{'weight': 1, 'data': {'id': 'igloo'}}]}`,
		"want more than min_dist":         templateJSON("none", rule(`'output_state': 'clay', 'position_predicate': {'predicate_type': 'linear_pos'}`)),
		"one for each of the 1 fossils": `{'type': 'fossil', 'fossil_structures': ['lab:piece'], 'overlay_structures': ['lab:piece', 'lab:piece'],
			'fossil_processors': [], 'overlay_processors': [], 'max_empty_corners_allowed': 0}`,
	} {
		_, err := load(t, column("stone"), json)
		if problems, _ := err.(codec.Problems); len(problems) != 1 || !strings.Contains(problems[0].Path+problems[0].Message, want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestNothingToPickFailsTheRun(t *testing.T) {
	for want, templates := range map[string]string{
		"add up to 0":  ``,
		"no rotations": `{'weight': 1, 'data': {'id': 'lab:piece', 'rotations': []}}`,
	} {
		d := world.Dimension{Height: 16}
		w := world.New(d, 0, world.Repeat(world.NewChunk(d), world.Recipe{}))
		c := placement.NewContext(world.NewRegion(t.Context(), w, geom.ChunkPos{}, random.NewLegacy(0), world.Options{}), nil)
		c.PlaceFeature(must(load(t, column("stone"), `{'type': 'template', 'templates': [`+templates+`]}`)), geom.Pos{})
		if err := c.Close(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
