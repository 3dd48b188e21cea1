package render

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/console"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/golden"
	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

func view(t *testing.T, text string) View {
	v, err := ParseView(text)
	must(t, err)
	return v
}

func decoded(t *testing.T, o Options, subjects ...Subject) image.Image {
	var file bytes.Buffer
	must(t, writePNG(t.Context(), &file, o, subjects...))
	picture, err := png.Decode(&file)
	must(t, err)
	return picture
}

// Specified: worked out from the totem and the meadow.
func TestLetters(t *testing.T) {
	text, err := Text(t.Context(), console.Screen{}, Options{}, place(t, meadow(t), pos(8, ground+1, 8), totem))
	must(t, err)
	want := `
       GG
66     ||                6 ..........
       ||                  ..........
64 ..........            8 ....GG....
   ::::::::::              ..........
62 ::::::::::           10 ..........
   6   8   10              6   8   10
from the south (x, y)   from above (x, z)

 G gold_block   | oak_log   . grass_block   : stone
`
	if text != want[1:] {
		t.Errorf("got\n%s\nwant%s", text, want)
	}
}

func TestTheViewSuitsThePlace(t *testing.T) {
	for want, at := range map[string]geom.Pos{
		"x 6..10, y 62..67, z 6..10; from the south-east":                   pos(8, ground+1, 8),
		"x 6..10, y 38..43, z 6..10; from the south-east, cave floors only": pos(8, 40, 8),
		"x 8..8, y 20..22, z 8..8; from the south-east, without terrain":    pos(8, 20, 8),
	} {
		w := meadow(t)
		fill(t, w, geom.Between(pos(0, 40, 0), pos(15, 45, 15)), "air")
		p, err := place(t, w, at, totem).plan(t.Context(), Options{})
		must(t, err)
		if p.caption() != want {
			t.Errorf("at %v: got %q, want %q", at, p.caption(), want)
		}
	}
}

func TestTextFitsTheWindow(t *testing.T) {
	w := meadow(t)
	subjects := []Subject{place(t, w, pos(8, ground+1, 8), totem), {World: w.Blocks()}}
	for _, window := range []image.Point{{40, 16}, {80, 24}, {203, 61}} {
		for _, name := range append(View{}.Names(), "y=64") {
			for i := range 4 {
				screen := console.Screen{Terminal: true, Color: i%2 == 0, TrueColor: i == 0, Columns: window.X, Rows: window.Y}
				text, err := Text(t.Context(), screen, Options{View: view(t, name)}, subjects[i/2])
				must(t, err)
				lines := strings.Split(text, "\n")
				if widest(lines) > window.X || len(lines) > window.Y || strings.Contains(text, "\x1b") != screen.Color {
					t.Errorf("view %s on %+v: got %d by %d:\n%s", name, screen, widest(lines), len(lines), text)
				}
			}
		}
	}
}

// count returns the number of pixels that pass a test.
func count(picture image.Image, passes func(c color.RGBA) bool) (n int) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if passes(color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)) {
				n++
			}
		}
	}
	return n
}

func isGolden(c color.RGBA) bool {
	return int(c.R) > int(c.B)+60 && int(c.G) > int(c.B)+60 && c.R > c.G && c.G > 130
}

func TestWhatWasPlacedCanBeSeen(t *testing.T) {
	flooded := meadow(t)
	fill(t, flooded, geom.Between(pos(0, ground+1, 0), pos(15, ground+20, 15)), "water")
	buried := place(t, meadow(t), pos(8, 20, 8), totem)
	wordless := Options{Size: minLettered - 1} // the legend has gold in it too
	for name, s := range map[string]Subject{"buried": buried, "under water": place(t, flooded, pos(8, ground+1, 8), totem)} {
		if n := count(decoded(t, wordless, s), isGolden); n < 500 {
			t.Errorf("%s: got %d pixels of gold, want 500 or more", name, n)
		}
	}
	wordless.Terrain, wordless.Box = TerrainKeep, new(geom.Between(pos(5, 15, 5), pos(11, 25, 11)))
	if n := count(decoded(t, wordless, buried), isGolden); n > 0 {
		t.Errorf("with the terrain kept: got %d pixels of gold, want none", n)
	}
}

func TestScatteredBlocksGetACloseUp(t *testing.T) {
	scattered := strings.Replace(totem, `"placement": []`, `"placement": [{"type": "fixed_placement", "positions": [[8, 2, 8], [8, 55, 8]]}]`, 1)
	s := place(t, meadow(t), pos(8, 2, 8), scattered)
	whole := count(decoded(t, Options{Size: 400, Box: new(geom.Between(pos(8, 2, 8), pos(8, 57, 8)))}, s), isGolden)
	if got := count(decoded(t, Options{Size: 400}, s), isGolden); got < 4*whole {
		t.Errorf("got %d pixels of gold, want many times the %d of the whole alone", got, whole)
	}
}

func TestCaveBiomesShowTheirCaves(t *testing.T) {
	data := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	for biome, want := range map[string]bool{"lush_caves": true, "deep_dark": true, "forest": false, "desert": false} {
		chosen, err := scenario.Choose(t.Context(), scenario.Request{Workspace: data, Spec: worldspec.Spec{Biome: biome, Preset: "caves"}}, scenario.Goal{})
		must(t, err)
		run, err := survey.Decorate(t.Context(), chosen.World, slices.Collect(survey.Square(chosen.Chunk, 9).All()), survey.DecorateOptions{RunOptions: workspace.RunOptions{Record: workspace.RecordWrites}})
		must(t, err)
		p, err := OfRun(run).plan(t.Context(), Options{})
		must(t, err)
		if strings.Contains(p.caption(), "cave floors") != want {
			t.Errorf("%s: got %q", biome, p.caption())
		}
	}
}

func TestPNGKeepsToItsSize(t *testing.T) {
	s := place(t, meadow(t), pos(8, ground+1, 8), totem)
	for _, size := range []int{minSize, minLettered, 500} {
		for _, n := range []int{1, 2, 24} {
			got := decoded(t, Options{Size: size, Before: n == 2}, slices.Repeat([]Subject{s}, n)...).Bounds().Size()
			if got.X != size || got.Y > size {
				t.Errorf("size %d, %d subjects: got %v", size, n, got)
			}
		}
	}
}

// Pinned: the sum catches a change, or a processor that draws differently.
func TestEveryBlockIsDrawnTheSame(t *testing.T) {
	w := meadow(t)
	for i, b := range block.All() {
		must(t, w.Set(t.Context(), pos(int32(i%36), ground+1, int32(i/36)), b.Default()))
	}
	var sums strings.Builder
	for _, name := range []string{"iso", "top", "z=20"} {
		o := Options{View: view(t, name), Box: new(geom.Between(pos(0, ground, 0), pos(35, ground+1, 35))), Size: 400}
		fmt.Fprintf(&sums, "%s %x\n", name, sha256.Sum256(decoded(t, o, Subject{World: w.Blocks()}).(*image.RGBA).Pix))
	}
	golden.File(t, "testdata/blocks.sha256", sums.String())
}
