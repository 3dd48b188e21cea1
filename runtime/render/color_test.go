package render

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/console"
	"hzsh/runtime/output"
	"hzsh/runtime/synthetic"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/testdata/savetest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// In these tests all that a biome tints is pure red in one, and pure blue in the other.
var (
	redBiome  = world.BiomeNamed("lab:red")
	blueBiome = world.BiomeNamed("lab:blue")
)

func isRed(c color.RGBA) bool  { return c.R > 60 && c.G < c.R/3 && c.B < c.R/3 }
func isBlue(c color.RGBA) bool { return c.B > 60 && c.G < c.B/3 && c.R < c.B/3 }

// painted returns a workspace without the game's data, whose biomes each have one colour for everything.
func painted(t *testing.T, colors map[string]int) *workspace.Workspace {
	pack := t.TempDir()
	write := func(path, text string) {
		path = filepath.Join(pack, path)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
	write("pack.mcmeta", `{"pack": {"description": "", "min_format": 121, "max_format": 121}}`)
	for id, c := range colors {
		write("data/"+strings.Replace(id, ":", "/worldgen/biome/", 1)+".json", fmt.Sprintf(`{
			"temperature": 0.5, "downfall": 0.5, "has_precipitation": true, "carvers": [], "features": [],
			"effects": {"grass_color": %d, "foliage_color": %[1]d, "dry_foliage_color": %[1]d, "water_color": %[1]d}}`, c))
	}
	return workspace.New(workspace.Options{Vanilla: "none", Packs: []string{pack}})
}

func redAndBlue(t *testing.T) *workspace.Workspace {
	return painted(t, map[string]int{"lab:red": 0xff0000, "lab:blue": 0x0000ff, "minecraft:plains": 0xff0000})
}

// field is one chunk of ground.
var field = geom.Between(pos(0, ground, 0), pos(15, ground, 15))

// sown returns an empty world in which the field is of one block.
func sown(t *testing.T, ws *workspace.Workspace, layout synthetic.Layout, id string) *workspace.World {
	w, err := worldspec.Spec{Layout: layout, Layers: []synthetic.Layer{}, Seed: 7}.Build(ws)
	must(t, err)
	fill(t, w, field, id)
	return w
}

// divided returns a field that is red in the west and blue in the east.
func divided(t *testing.T, id string) *workspace.World {
	return sown(t, redAndBlue(t), synthetic.Border(redBiome, blueBiome, 8), id)
}

// fromAbove returns the colour that a PNG gives to the middle of each block of the field.
func fromAbove(t *testing.T, w *workspace.World) func(geom.Pos) color.RGBA {
	const perBlock = 12
	picture := decoded(t, Options{View: view(t, "top"), Box: &field, Size: 16 * perBlock}, Subject{World: w.Blocks()}).(*image.RGBA)
	return func(p geom.Pos) color.RGBA {
		return picture.RGBAAt(int(p.X)*perBlock+perBlock/2, int(p.Z)*perBlock+perBlock/2)
	}
}

// The expected biomes are the world's. The field's edges take some from the chunks around it.
func TestEachBlockOfAPNGHasItsBiomesColour(t *testing.T) {
	squares, err := synthetic.Checkerboard([]world.Biome{redBiome, blueBiome}, 8)
	must(t, err)
	for _, id := range []string{"grass_block", "water", "bubble_column"} {
		w := sown(t, redAndBlue(t), squares, id)
		colorAt := fromAbove(t, w)
		for p := range field.All() {
			b, err := w.Blocks().Biome(t.Context(), p)
			must(t, err)
			if c := colorAt(p); (c.R > c.B) != (b == redBiome) || c.G >= max(c.R, c.B) {
				t.Fatalf("%s at %v, in %v: got %v", id, p, b, c)
			}
		}
	}
}

func TestEveryKindOfPNGIsTinted(t *testing.T) {
	s := place(t, divided(t, "oak_leaves"), pos(8, ground+1, 8), totem)
	for name, o := range map[string]Options{"iso": {}, "slice": {View: view(t, "z=8")}, "before and after": {Before: true}} {
		for _, tiles := range []int{1, 3} {
			o.Box, o.Size = &field, minLettered-1
			picture := decoded(t, o, slices.Repeat([]Subject{s}, tiles)...)
			if red, blue := count(picture, isRed), count(picture, isBlue); min(red, blue) < 200 {
				t.Errorf("%s, %d tiles: got %d red pixels and %d blue, want 200 or more of each", name, tiles, red, blue)
			}
		}
	}
}

func TestALegendHasTheCommonestColourOfABlock(t *testing.T) {
	for border, isWanted := range map[int32]func(color.RGBA) bool{4: isBlue, 12: isRed} {
		w := sown(t, redAndBlue(t), synthetic.Border(redBiome, blueBiome, border), "grass_block")
		picture := decoded(t, Options{View: view(t, "top"), Box: &field, Size: minLettered}, Subject{World: w.Blocks()}).(*image.RGBA)
		if c := picture.RGBAAt(padding+7, picture.Rect.Dy()-padding-legendLines*lineHeight+9); !isWanted(c) {
			t.Errorf("with the border at x = %d: got the swatch %v", border, c)
		}
	}
}

func TestTheTerminalIsTinted(t *testing.T) {
	w := sown(t, redAndBlue(t), synthetic.Border(redBiome, blueBiome, 12), "grass_block")
	screen := console.Screen{Terminal: true, Color: true, TrueColor: true, Columns: 80, Rows: 24}
	text, err := Text(t.Context(), screen, Options{View: view(t, "top"), Box: &field}, Subject{World: w.Blocks()})
	must(t, err)
	colorsOf := func(line string) (colors []color.RGBA) {
		for _, code := range regexp.MustCompile(`8;2;\d+;\d+;\d+`).FindAllString(line, -1) {
			var c color.RGBA
			_, err := fmt.Sscanf(code, "8;2;%d;%d;%d", &c.R, &c.G, &c.B)
			must(t, err)
			colors = append(colors, c)
		}
		return colors
	}
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if row := colorsOf(lines[2]); len(row) < 2 || !isRed(row[0]) || !isBlue(row[len(row)-1]) {
		t.Errorf("got a row of %v, want it to go from red to blue", row)
	}
	if key := colorsOf(lines[len(lines)-1]); len(key) != 1 || !isRed(key[0]) {
		t.Errorf("got a legend of %v, want one red swatch", key)
	}
}

func TestABiomeThatCannotBeReadLeavesBlocksTheirOwnColours(t *testing.T) {
	w := sown(t, redAndBlue(t), synthetic.Single(world.BiomeNamed("mod:unknown")), "grass_block")
	if c := fromAbove(t, w)(field.Min); c.G <= max(c.R, c.B) {
		t.Errorf("got %v in the PNG, want green", c)
	}
	got := readPage(t, Options{Box: &field}, Subject{World: w.Blocks()}).lookAt(field.Min).Color
	if want := fmt.Sprintf("#%06x", packed(block.Must("grass_block").Color())); got != want {
		t.Errorf("got %s in the page, want %s", got, want)
	}
}

func TestColoursReachTheEdgeOfAWorld(t *testing.T) {
	ws := redAndBlue(t)
	island := sown(t, ws, synthetic.Function(func(p geom.Pos) (world.Biome, error) {
		if p.Chunk() != (geom.ChunkPos{}) {
			return world.Biome{}, errors.New("off the map")
		}
		return redBiome, nil
	}), "grass_block")
	save, err := worldspec.Spec{Path: savetest.Write(t, island.Blocks(), []geom.ChunkPos{{}}, nil)}.Build(ws) // which is all plains
	must(t, err)
	ofIsland, ofSave := fromAbove(t, island), fromAbove(t, save)
	page := readPage(t, Options{Box: new(field.Grow(4, 0, 4))}, Subject{World: save.Blocks()})
	for p := range field.All() {
		for name, c := range map[string]color.RGBA{
			"where the layout fails":       ofIsland(p),
			"where the save ends":          ofSave(p),
			"in a box wider than the save": page.colorOf(page.lookAt(p).Quads[geom.Up]),
		} {
			if !isRed(c) {
				t.Fatalf("%s, at %v: got %v, want red", name, p, c)
			}
		}
	}
}

func TestAWorldFileKeepsItsColours(t *testing.T) {
	path := filepath.Join(t.TempDir(), "field.hzw")
	must(t, worldfile.Save(t.Context(), output.Target{Path: path}, divided(t, "grass_block")))
	w, err := worldspec.Spec{Path: path}.Build(worldfile.WithPacksOf(workspace.New(workspace.Options{Vanilla: "none"}), path))
	must(t, err)
	if colorAt := fromAbove(t, w); !isRed(colorAt(field.Min)) || !isBlue(colorAt(field.Max)) {
		t.Errorf("got %v in the west and %v in the east, want red and blue", colorAt(field.Min), colorAt(field.Max))
	}
}

func TestTheGamesAutumnForestIsOrange(t *testing.T) {
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	c := fromAbove(t, sown(t, ws, synthetic.Single(world.BiomeNamed("minecraft:dappled_forest")), "grass_block"))(field.Min)
	if int(c.R) < int(c.G)+60 || int(c.G) < int(c.B)+30 {
		t.Errorf("got %v, want orange", c)
	}
}

// A pageRead is what the page's scripts read of the blocks and their looks.
type pageRead struct {
	Min, Size [3]int32
	Length    int
	States    []lookRead
	Quads     []struct{ Texture int }
	Texels    []byte

	before, written []int // the numbers of looks, by cell and by write
}

type lookRead struct {
	Name, Color   string
	Quads         []int
	Deep, Surface struct{ Quads []int }
}

func readPage(t *testing.T, o Options, s Subject) *pageRead {
	text, err := PageData(t.Context(), o, s)
	must(t, err)
	var pieces [][]byte
	for piece := range strings.SplitSeq(text, ".") {
		unzipper, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(piece)))
		must(t, err)
		unzipped, err := io.ReadAll(unzipper)
		must(t, err)
		pieces = append(pieces, unzipped)
	}
	page, last := new(pageRead), len(pieces)-1
	must(t, json.Unmarshal(pieces[last], page))
	numbers := bytes.NewReader(slices.Concat(pieces[:last]...))
	next := func() int {
		n, err := binary.ReadUvarint(numbers)
		must(t, err)
		return int(n)
	}
	for len(page.before) < int(page.Size[0]*page.Size[1]*page.Size[2]) {
		look := next()
		page.before = append(page.before, slices.Repeat([]int{look}, next())...)
	}
	for range page.Length {
		next() // the step to its cell
		page.written = append(page.written, next())
	}
	return page
}

func (r *pageRead) lookAt(p geom.Pos) lookRead {
	return r.States[r.before[((p.Y-r.Min[1])*r.Size[2]+p.Z-r.Min[2])*r.Size[0]+p.X-r.Min[0]]]
}

const textureBytes = 8 * 8 * 4

// colorOf returns the first colour of a quad's texture that is no gap.
func (r *pageRead) colorOf(quad int) color.RGBA {
	for texel := range slices.Chunk(r.Texels[r.Quads[quad].Texture*textureBytes:][:textureBytes], 4) {
		if texel[3] > 0 {
			return color.RGBA{texel[0], texel[1], texel[2], texel[3]}
		}
	}
	return color.RGBA{}
}

// The expected biomes are the world's.
func TestEachBlockOfAPageHasItsBiomesColour(t *testing.T) {
	w := divided(t, "air")
	sodden := block.MustState("oak_leaves", "waterlogged", "true")
	_, err := w.Edit(t.Context(), "fill", field, func(block.State) block.State { return sodden })
	must(t, err)
	page := readPage(t, Options{Box: &field}, Subject{World: w.Blocks()})
	for p := range field.All() {
		b, err := w.Blocks().Biome(t.Context(), p)
		must(t, err)
		look := page.lookAt(p)
		for _, quads := range [][]int{look.Quads, look.Deep.Quads, look.Surface.Quads} {
			if c := page.colorOf(quads[geom.Up]); isRed(c) != (b == redBiome) || isBlue(c) != (b == blueBiome) || look.Name != sodden.String() {
				t.Fatalf("at %v, in %v: got %s in %v", p, b, look.Name, c)
			}
		}
	}
}

func TestAPagesWritesAreTinted(t *testing.T) {
	const leaves = `{"feature": {"type": "simple_block", "to_place": {"id": "oak_leaves"}},
		"placement": [{"type": "fixed_placement", "positions": [[1, 65, 8], [14, 65, 8]]}]}`
	page := readPage(t, Options{}, place(t, divided(t, "stone"), pos(8, ground+1, 8), leaves))
	west, east := page.States[page.written[0]], page.States[page.written[1]]
	if !isRed(page.colorOf(west.Quads[0])) || !isBlue(page.colorOf(east.Quads[0])) || west.Name != east.Name {
		t.Errorf("got %s in %s and %s in %s, want the same leaves in red and in blue", west.Name, west.Color, east.Name, east.Color)
	}
}

func TestATallPlantHasOneColour(t *testing.T) {
	layout, err := synthetic.Stacked([]world.Biome{redBiome, blueBiome}, []int32{ground})
	must(t, err)
	w, box := sown(t, redAndBlue(t), layout, "air"), geom.Between(pos(0, ground-1, 0), field.Max)
	for p := range field.All() {
		must(t, w.Set(t.Context(), p.Down(1), block.MustState("tall_grass", "half", "lower")))
		must(t, w.Set(t.Context(), p, block.MustState("tall_grass", "half", "upper")))
	}
	page := readPage(t, Options{Box: &box}, Subject{World: w.Blocks()})
	for p := range field.All() {
		if upper, lower := page.lookAt(p).Color, page.lookAt(p.Down(1)).Color; upper != lower {
			t.Fatalf("at %v: got %s on %s", p, upper, lower)
		}
	}
}

// patchwork returns a row of biomes of different colours, each with every state of the blocks that are named.
func patchwork(t *testing.T, biomes int, ids ...string) (Subject, geom.Box) {
	colors := map[string]int{}
	for i := range biomes {
		colors[fmt.Sprintf("lab:b%03d", i)] = i%16<<20 | i/16%16<<12
	}
	var all []world.Biome
	for _, id := range slices.Sorted(maps.Keys(colors)) {
		all = append(all, world.BiomeNamed(id))
	}
	var states []block.State
	for _, id := range ids {
		states = slices.AppendSeq(states, block.Must(id).States())
	}
	w := sown(t, painted(t, colors), synthetic.Function(func(p geom.Pos) (world.Biome, error) {
		return all[int(p.X>>2&15|p.Z>>2&15<<4)%biomes], nil
	}), "air").Blocks()
	box := geom.Between(pos(0, 0, 0), pos(63, int32(len(states)-1), int32(biomes-1)/16*4+3))
	_, err := w.Edit(t.Context(), box, func(p geom.Pos, _ block.State) block.State { return states[p.Y] })
	must(t, err)
	return Subject{World: w}, box
}

// The limits are those of 16-bit numbers, and of the 2,048 rows that WebGL 2 promises to a texture.
func TestAPageHoldsManyBiomes(t *testing.T) {
	tinted := strings.Fields(`grass_block short_grass tall_grass fern large_fern bush sugar_cane vine leaf_litter water kelp
		oak_leaves jungle_leaves acacia_leaves dark_oak_leaves mangrove_leaves`)
	for biomes, wantsAll := range map[int]bool{60: true, 96: false} {
		s, box := patchwork(t, biomes, tinted...)
		page := readPage(t, Options{Box: &box}, s)
		if textures := len(page.Texels) / textureBytes; len(page.States) > 1<<16 || textures > 64*2048/8 || len(page.Quads) > 64*2048 {
			t.Errorf("%d biomes: got %d looks, %d textures and %d quads", biomes, len(page.States), textures, len(page.Quads))
		}
		// The top layer is numbered last, and so is the first to lose its tints.
		colors := map[string]bool{}
		for p := range geom.Between(box.Min.AtY(box.Max.Y), box.Max).All() {
			colors[page.lookAt(p).Color] = true
			if name := page.lookAt(p).Name; !strings.HasPrefix(name, "minecraft:mangrove_leaves") {
				t.Fatalf("%d biomes, at %v: got %s, want mangrove leaves", biomes, p, name)
			}
		}
		if (len(colors) == biomes) != wantsAll {
			t.Errorf("%d biomes: got %d colours of leaves", biomes, len(colors))
		}
	}
}

// The expected bytes are those of one job.
func TestTintedPicturesAreTheSameForAnyJobs(t *testing.T) {
	s, box := patchwork(t, 64, "grass_block", "tall_grass", "water_cauldron", "bubble_column")
	files := func(jobs int) string {
		var file bytes.Buffer
		must(t, writePNG(t.Context(), &file, Options{Box: &box, Size: 400, Jobs: jobs}, s))
		must(t, writePage(t.Context(), &file, Options{Box: &box, Jobs: jobs}, s))
		return file.String()
	}
	if files(5) != files(1) {
		t.Error("the files differ")
	}
}
