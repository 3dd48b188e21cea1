package structure

import (
	"bytes"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type format struct {
	write  func(*Template, io.Writer) error
	decode func(nbt.Compound) (*Template, error)
}

var formats = map[string]format{
	".nbt":   {(*Template).WriteNBT, decodeNBT},
	".schem": {(*Template).WriteSchematic, decodeSchematic},
}

func (f format) tree(t *Template) nbt.Compound {
	var file bytes.Buffer
	must(0, f.write(t, &file))
	return must(nbt.ReadGzip(&file))
}

func sample() *Template {
	return &Template{
		Size:     geom.Pos{X: 2, Y: 3, Z: 4},
		Palettes: [][]block.State{{block.MustState("oak_log", "axis", "x"), block.MustState("chest")}},
		Blocks: []Block{
			{Pos: geom.Pos{X: 1}},
			{Pos: geom.Pos{Y: 2, Z: 1}, Index: 1, Data: nbt.Compound{"id": nbt.String("minecraft:chest"), "Lock": nbt.String("é")}},
		},
		Entities: []Entity{{
			world.Entity{X: 0.5, Y: 1, Z: 2.5, Data: nbt.Compound{"id": nbt.String("minecraft:pig"), "Rotation": nbt.ListOf[nbt.Float](1, 2)}},
			geom.Pos{Y: 1, Z: 2},
		}},
	}
}

func TestRoundTrip(t *testing.T) {
	for name, f := range formats {
		if got := must(f.decode(f.tree(sample()))); !reflect.DeepEqual(got, sample()) {
			t.Errorf("%s: got %v, want %v", name, got, sample())
		}
	}
}

// Specified: version 3 of the Sponge format, whose cells run x, then z, then y.
func TestSchematicLayout(t *testing.T) {
	blocks := formats[".schem"].tree(sample()).Compound("Schematic").Compound("Blocks")
	want := make(nbt.ByteArray, 24)
	want[1], want[2*8+2] = 1, 2
	if !reflect.DeepEqual(blocks["Data"], want) || blocks.Compound("Palette").Int("minecraft:oak_log[axis=x]") != 1 {
		t.Errorf("got %v, want data %v", blocks, want)
	}
	const wantEntities = `[{Data:{Lock:"é"},Id:"minecraft:chest",Pos:[I;0,2,1]}]`
	if got := blocks["BlockEntities"].(nbt.List).String(); got != wantEntities {
		t.Errorf("got %s, want %s", got, wantEntities)
	}
}

// Recorded: the game and other tools wrote these files. The figures were read
// from them with an independent script.
func TestRealFiles(t *testing.T) {
	for _, test := range []struct {
		name                       string
		size                       geom.Pos
		palettes, blocks, entities int
	}{
		{"structure/fossil_skull_1.nbt", geom.Pos{X: 6, Y: 5, Z: 7}, 1, 86, 0},
		{"structure/igloo_top.nbt", geom.Pos{X: 7, Y: 5, Z: 8}, 1, 152, 0},
		{"structure/shipwreck_with_mast.nbt", geom.Pos{X: 9, Y: 21, Z: 28}, 8, 729, 0},
		{"schem/sponge-v1.schem", geom.Pos{X: 1, Y: 41, Z: 9}, 1, 369, 0},
		{"schem/green-cottage.schem", geom.Pos{X: 17, Y: 12, Z: 12}, 1, 2448, 0},
		{"schem/sponge-v3.schem", geom.Pos{X: 17, Y: 12, Z: 12}, 1, 2448, 1},
	} {
		f, file := formats[filepath.Ext(test.name)], must(os.ReadFile(reference.Path(t, "files/"+test.name)))
		got := must(f.decode(must(nbt.ReadGzip(bytes.NewReader(file)))))
		if got.Size != test.size || len(got.Palettes) != test.palettes || len(got.Blocks) != test.blocks || len(got.Entities) != test.entities {
			t.Errorf("got size %v, %d palettes, %d blocks and %d entities, want %+v", got.Size, len(got.Palettes), len(got.Blocks), len(got.Entities), test)
		}
		if again := must(f.decode(f.tree(got))); !reflect.DeepEqual(again, got) {
			t.Errorf("%s changed when it was written and read again", test.name)
		}
		for _, b := range got.Blocks {
			if state := got.Palettes[0][b.Index]; b.Data != nil && b.Data.Text("id") == "" {
				t.Errorf("%s: got %v with data %v", test.name, state, b.Data)
			}
		}
	}
}

// Recorded: a block entity names its position, so it checks the order of cells.
func TestRealSchematicCellOrder(t *testing.T) {
	got := must(ReadSchematic(bytes.NewReader(must(os.ReadFile(reference.Path(t, "files/schem/green-cottage.schem"))))))
	campfire := got.Blocks[(11*12+9)*17+5]
	if !got.Palettes[0][campfire.Index].Is(block.Must("campfire")) || campfire.Data.Text("id") != "minecraft:campfire" {
		t.Errorf("got %v, %v, want a campfire", got.Palettes[0][campfire.Index], campfire)
	}
}

func TestBadFiles(t *testing.T) {
	for _, test := range []struct {
		format string
		edit   nbt.Compound
		want   string
	}{
		{".nbt", nbt.Compound{"DataVersion": nbt.Int(1343)}, "from Minecraft 1.12.2"},
		{".nbt", nbt.Compound{"size": nbt.Int(1)}, "not a structure file"},
		{".nbt", nbt.Compound{"size": nbt.IntArray{1, -1, 1}}, "want sides of 0 to 65535"},
		{".nbt", nbt.Compound{"palettes": nbt.ListOf(make([]nbt.List, 65)...)}, "got 65 palettes, past the limit"},
		{".schem", nbt.Compound{"Version": nbt.Int(4)}, "version 4, want 1 to 3"},
		{".schem", nbt.Compound{"Materials": nbt.String("Alpha")}, "MCEdit"},
		{".schem", nbt.Compound{"Width": nbt.Short(-1), "Length": nbt.Short(-1)}, "65535×3×65535 blocks, past the limit"},
		{".schem", nbt.Compound{"Height": nbt.Short(4)}, "got 24 indices, want 32"},
	} {
		f := formats[test.format]
		tree := f.tree(sample())
		if inner := tree.Compound("Schematic"); inner != nil {
			tree = inner
		}
		maps.Copy(tree, test.edit)
		if _, err := f.decode(tree); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got error %v, want %q", err, test.want)
		}
	}
}

// Specified: a frame facing north (2) faces east (5) after a quarter turn.
func TestHangingEntityTurns(t *testing.T) {
	frame := world.Entity{X: 2.5, Y: 0.5, Z: 0.75, Data: nbt.Compound{"TileX": nbt.Int(99), "Facing": nbt.Byte(2), "UUID": nbt.IntArray{1}}}
	got := Placement{geom.Pos{X: 10}, geom.Clockwise90}.Entity(Entity{frame, geom.Pos{X: 2}})
	const want = "{Facing:5b,Rotation:[90f,0f],block_pos:[I;10,0,2]}"
	if got.X != 10.25 || got.Z != 2.5 || got.Data.String() != want || len(frame.Data) != 3 {
		t.Errorf("got %v, want %s at 10.25, 2.5 and the original unchanged", got, want)
	}
}

// Specified: the middle of a painting two blocks wide lies in the next cell,
// and it is the entry's own blockPos that says where it hangs.
func TestAnEntityKeepsItsOwnBlock(t *testing.T) {
	tree := formats[".nbt"].tree(sample())
	tree["entities"] = nbt.ListOf(nbt.Compound{
		"pos": nbt.ListOf[nbt.Double](1, 0.5, 3.5), "blockPos": nbt.ListOf[nbt.Int](0, 0, 3),
		"nbt": nbt.Compound{"id": nbt.String("minecraft:painting"), "block_pos": nbt.IntArray{70, 70, 70}},
	})
	got := Placement{geom.Pos{X: 10}, geom.Clockwise90}.Entity(must(decodeNBT(tree)).Entities[0])
	if want := (nbt.IntArray{7, 0, 0}); got.Block != (geom.Pos{X: 7}) || !reflect.DeepEqual(got.Data["block_pos"], want) {
		t.Errorf("got block %v and data %v, want both at %v", got.Block, got.Data, want)
	}
}

// Specified: what the game cannot find in a structure file's palette is air.
func TestWhatThePaletteLacksIsAir(t *testing.T) {
	named := func(id string) nbt.Compound { return nbt.Compound{"id": nbt.String(id)} }
	for _, test := range []struct {
		palette    nbt.List
		want, flaw string
	}{
		{nbt.ListOf(named("stone"), named("minecraft:nope")), "minecraft:air", "unknown block minecraft:nope"},
		{nbt.ListOf[nbt.String]("stone", "dirt"), "minecraft:air", "is a string"},
		{nbt.ListOf(named("stone")), "minecraft:air", "state 1 in a palette of 1"},
		{nbt.ListOf(named("stone"), named("mod:marble")), "mod:marble", ""},
	} {
		tree := formats[".nbt"].tree(sample())
		tree["palette"] = test.palette
		got := must(decodeNBT(tree))
		flaws := strings.Join(got.Flaws, "; ")
		if state := got.Palettes[0][got.Blocks[1].Index]; state.String() != test.want || !strings.Contains(flaws, test.flaw) {
			t.Errorf("%v: got %v with the flaws %q, want %s with %q", test.palette, state, flaws, test.want, test.flaw)
		}
	}
}

// Specified: a file of 1.20.1 may have a jigsaw that becomes grass, which is short_grass now.
func TestAFinalStateFollowsARenaming(t *testing.T) {
	old := sample()
	old.Blocks[1].Data = nbt.Compound{"final_state": nbt.String("minecraft:grass")}
	tree := formats[".nbt"].tree(old)
	tree["DataVersion"] = nbt.Int(3465)
	if got := must(decodeNBT(tree)).Blocks[1].Data.Text("final_state"); got != "minecraft:short_grass" {
		t.Errorf("got %s, want minecraft:short_grass", got)
	}
}

// Specified: WorldEdit 7.3.0 to 7.3.6 throw unless these are lists of compounds.
func TestEmptyListsOfASchematicHoldCompounds(t *testing.T) {
	bare := sample()
	bare.Blocks, bare.Entities = bare.Blocks[:1], nil
	schematic := formats[".schem"].tree(bare).Compound("Schematic")
	for _, list := range []nbt.Tag{schematic.Compound("Blocks")["BlockEntities"], schematic["Entities"]} {
		if want := (nbt.List{EmptyKind: nbt.KindCompound}); !reflect.DeepEqual(list, want) {
			t.Errorf("got %#v, want %#v", list, want)
		}
	}
}

func FuzzStructure(f *testing.F) { fuzzFormat(f, formats[".nbt"]) }
func FuzzSchematic(f *testing.F) { fuzzFormat(f, formats[".schem"]) }

func fuzzFormat(f *testing.F, format format) {
	f.Add(must(nbt.Encode("", format.tree(sample()))))
	f.Fuzz(func(t *testing.T, data []byte) {
		tree, err := nbt.Decode(data)
		if err != nil {
			return
		}
		template, err := format.decode(tree)
		if err != nil {
			return
		}
		var file bytes.Buffer
		if format.write(template, &file) != nil {
			return
		}
		if again := must(format.decode(must(nbt.ReadGzip(&file)))); len(again.Blocks) != len(template.Blocks) {
			t.Errorf("got %d blocks after a round trip, want %d", len(again.Blocks), len(template.Blocks))
		}
	})
}
