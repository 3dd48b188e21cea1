package diagram

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

func decode(t *testing.T, family *codec.Family, text string) codec.Definition {
	t.Helper()
	tree, err := jsontree.Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	def, err := workspace.Resolver(workspace.New(workspace.Options{Vanilla: "none"}).Registry).Codec().Decode(family, tree)
	if err != nil {
		t.Fatal(err)
	}
	return def
}

// svgOf returns the texts of a diagram, as a parser of XML reads them, and the number of its edges.
func svgOf(t *testing.T, d *diagram) (texts []string, edges int) {
	t.Helper()
	var file bytes.Buffer
	var svg struct {
		Texts []string   `xml:"text"`
		Paths []struct{} `xml:"path"`
	}
	if err := d.writeSVG(&file); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(file.Bytes(), &svg); err != nil {
		t.Fatal(err)
	}
	return svg.Texts, len(svg.Paths)
}

// checkLayout wants every box on the slide and apart from the others.
func checkLayout(t *testing.T, name string, d *diagram) {
	t.Helper()
	if d.size.X > maxWidth || d.size.Y > maxHeight {
		t.Errorf("%s measures %v", name, d.size)
	}
	boxes := slices.Concat(d.columns...)
	for i, b := range boxes {
		if !b.bounds.In(image.Rectangle{Max: d.size}) {
			t.Errorf("%s: %s at %v is outside %v", name, b.title, b.bounds, d.size)
		}
		for _, other := range boxes[:i] {
			if b.bounds.Overlaps(other.bounds) {
				t.Errorf("%s: %s overlaps %s", name, b.title, other.title)
			}
		}
	}
}

const poppies = `{"feature": {"type": "simple_block", "to_place": {"id": "poppy"}}, "placement": [{"type": "count", "count": 3}, {"type": "in_square"}]}`

func TestPlacedFeatureReadsInItsOrder(t *testing.T) {
	d := layOut(decode(t, placement.PlacedFeatures, poppies))
	texts, edges := svgOf(t, d)
	want := []string{"placed_feature", "1", "count(3)", "2", "in_square", "feature", "simple_block", "to_place", "poppy"}
	if !slices.Equal(texts, want) || edges != 1 {
		t.Errorf("got %q and %d edges, want %q and 1", texts, edges, want)
	}
	var file bytes.Buffer
	if err := d.writePNG(&file); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil || picture.Bounds().Max != d.size.Mul(pngScale) {
		t.Fatalf("got a picture of %v, and %v", picture.Bounds(), err)
	}
	corner := d.columns[1][0].bounds.Min.Add(image.Pt(4, 4)).Mul(pngScale)
	if got := picture.At(corner.X, corner.Y); got != tintOf(feature.Features).pale {
		t.Errorf("the feature's heading is %v", got)
	}
}

func TestAWeightStandsBesideItsEdge(t *testing.T) {
	selector := `{"type": "weighted_random_selector", "features": [{"data": ` + poppies + `, "weight": 5}]}`
	texts, edges := svgOf(t, layOut(decode(t, feature.Features, selector)))
	if !slices.Contains(texts, "1 weight 5") || edges != 2 {
		t.Errorf("got %q and %d edges, want a row for the entry and 2", texts, edges)
	}
}

func TestTextStaysText(t *testing.T) {
	named := codec.Named(decode(t, placement.PlacedFeatures, poppies), "</text><b>&\"\x1b\uFFFF")
	texts, _ := svgOf(t, layOut(named))
	if want := "</text><b>&\"\\x1b\uFFFD"; texts[0] != want {
		t.Errorf("got %q, want %q", texts[0], want)
	}
}

func TestWhatDoesNotFitIsCounted(t *testing.T) {
	text := `1`
	for range 9 {
		text = `{"type": "add", "left": ` + text + `, "right": ` + text + `}`
	}
	d := layOut(decode(t, density.Functions, text))
	checkLayout(t, "the sum", d)
	// Each box of a full binary tree has two parts, and all boxes but the first are a part.
	boxes := len(slices.Concat(d.columns...))
	texts, edges := svgOf(t, d)
	if d.leftOut == 0 || d.leftOut > boxes+1 || edges != boxes-1 || !strings.HasPrefix(texts[len(texts)-1], "+ marks ") {
		t.Errorf("got %d boxes, %d edges and %d parts left out, and last %q", boxes, edges, d.leftOut, texts[len(texts)-1])
	}
}

func TestEveryVanillaDefinitionFitsASlide(t *testing.T) {
	registry, err := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")}).Registry()
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range append([]string{datapack.PlacedFeatures, datapack.Biomes, datapack.Dimensions}, datapack.TerrainParts...) {
		for _, id := range registry.IDs(kind) {
			def, err := registry.Definition(datapack.Schema.FamilyIn(kind), id)
			if err != nil {
				t.Fatal(err)
			}
			checkLayout(t, id, layOut(def))
		}
	}
}
