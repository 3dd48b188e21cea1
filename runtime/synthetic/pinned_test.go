package synthetic

import (
	"context"
	"crypto/sha256"
	"fmt"
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A world file holds only a preset's recipe, and makes its unchanged chunks from
// that. So a preset's terrain must never change: other terrain needs a new name.
// These values are pinned from the release that first wrote world files.
var pinned = map[string]string{
	"hills":     "03b4fd6f02f9 6ff15d698fea 50809c821765",
	"mountains": "2b7154c48413 a981fd4a5ff4 23d6b61901ed",
	"overhang":  "ee71a4cf76df 52891bb9e4d2 0f475d68bdf5",
	"swamp":     "4f645e2e8063 48842194a07b 9a1cbab0bbde",
	"shore":     "7b26b36fcac8 9b1a163477be f8b8a840d929",
	"ocean":     "3508e07dc2d5 17692edffe8e 59499fc5464e",
	"caves":     "e3a1237b7fee 54925bc11692 82e4bbf1eb39",
	"nether":    "86216fbf39c1 86edaf003e68 f674ff69cf04",
	"end":       "024e2158680a f61f16bb6413 a5bd7dbff6c7",
	"flat":      "012a82b107bb d69e63a8f820 2a32abb24dcf",
	"stone":     "6caba391f252 053b6ac43bb5 bf74a9437ca1",
	"void":      "aea0c2c6d962 4a0672bdf6b4 768743f4ce7e",
}

// fingerprint hashes the recipe and the sample chunks by name, so that it
// outlasts a change in how states are numbered.
func fingerprint(s world.Source, d world.Dimension) string {
	h := sha256.New()
	fmt.Fprintln(h, s.Recipe())
	rebuilt := must(Rebuild(s.Recipe(), d))
	for _, pos := range sample {
		c := must(rebuilt.Chunk(context.Background(), pos))
		for i := range c.SectionCount() {
			blocks := c.Section(i)
			for at, state := range blocks {
				if at == 0 || state != blocks[at-1] {
					fmt.Fprintln(h, at, state)
				}
			}
		}
		for cell := range geom.Between(geom.Pos{Y: d.MinY >> 2}, geom.Pos{X: 3, Y: d.MaxY() >> 2, Z: 3}).All() {
			fmt.Fprintln(h, c.Biome(cell))
		}
	}
	return fmt.Sprintf("%.6x", h.Sum(nil))
}

func TestEveryPresetKeepsItsTerrain(t *testing.T) {
	cold := func(world.Biome) world.Climate { return world.Climate{Temperature: -1, Precipitation: true} }
	for _, p := range Presets() {
		d := dimensions[p.Dimension]
		got := fmt.Sprint(
			fingerprint(sourceOf(p.Name, Options{}), d), " ",
			fingerprint(sourceOf(p.Name, Options{Seed: -77, Biomes: everySurface()}), d), " ",
			fingerprint(sourceOf(p.Name, Options{Seed: 1 << 40, Biomes: everySurface(), Climate: cold}), d))
		if got != pinned[p.Name] {
			t.Errorf("%q: got %q, want %q", p.Name, got, pinned[p.Name])
		}
	}
	if len(pinned) != len(Presets()) {
		t.Errorf("got %d presets, want the %d that are pinned", len(Presets()), len(pinned))
	}
}
