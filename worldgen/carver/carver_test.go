package carver_test

import (
	"maps"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/testdata/terraintest"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// maskOf returns a chunk's masked cells. It reads them by runs, and checks those against Has.
func maskOf(t *testing.T, carvers []carver.Carver, seed int64, chunk geom.ChunkPos, extent world.Extent) map[geom.Pos]bool {
	var mask carver.Mask
	mask.Reset(chunk, extent)
	meter := world.NewMeter(t.Context(), 0)
	for x := chunk.X - carver.Reach; x <= chunk.X+carver.Reach; x++ {
		for z := chunk.Z - carver.Reach; z <= chunk.Z+carver.Reach; z++ {
			mask.Draw(meter, carver.Dig(meter, carvers, seed, geom.ChunkPos{X: x, Z: z}, extent))
		}
	}
	must(t, meter.Err())
	cells := map[geom.Pos]bool{}
	for i := range int32(256) {
		p, below := chunk.Corner(0).Offset(i&15, 0, i>>4), extent.MinY-1
		for bottom, top := range mask.Runs(p.X, p.Z) {
			if bottom <= below || mask.Has(p.AtY(bottom-1)) || !mask.Has(p.AtY(top)) || mask.Has(p.AtY(top+1)) {
				t.Fatalf("at %v: got a run from %d to %d, want whole runs, lowest first", p, bottom, top)
			}
			for y := bottom; y <= top; y++ {
				cells[p.AtY(y)] = true
			}
			below = top
		}
	}
	return cells
}

// Recorded: the masks that 26.2 saved with three unfinished chunks. Carvers draw the same in 26.3.
func TestRecordedMasks(t *testing.T) {
	registry, err := datapack.Load(datapack.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	must(t, err)
	overworld, nether := world.Extent{MinY: -64, Height: 384, SeaLevel: 63}, world.Extent{Height: 128, SeaLevel: 32}
	for _, c := range []struct {
		biome      string
		extent     world.Extent
		chunk      geom.ChunkPos
		cells, sum int
	}{
		{"minecraft:plains", overworld, geom.ChunkPos{X: -39, Z: -254}, 2547, 113758982},
		{"minecraft:plains", overworld, geom.ChunkPos{X: -10, Z: -11}, 5479, 170869149},
		{"minecraft:nether_wastes", nether, geom.ChunkPos{X: -14, Z: -35}, 1536, 41939613},
	} {
		carvers, err := registry.Carvers(c.biome)
		must(t, err)
		cells, sum := maskOf(t, carvers, 3270447568912029277, c.chunk, c.extent), 0
		for p := range cells {
			sum += int(p.X&15 + p.Z&15*16 + (p.Y-c.extent.MinY)*256)
		}
		if len(cells) != c.cells || sum != c.sum {
			t.Errorf("%+v: got %d cells, whose numbers add up to %d", c, len(cells), sum)
		}
	}
}

// Specified: the expected masks are the model's.
func TestInventedCarvers(t *testing.T) {
	registry, tried, cut := terraintest.Pack{}.Load(t), 0, 0
	terraintest.Cases(t, 60, func(in *terraintest.Inventor) {
		var written []object
		var carvers []carver.Carver
		for range in.Between(1, 3) {
			c := in.Carver()
			written = append(written, c)
			carvers = append(carvers, terraintest.MustDecode[carver.Carver](t, registry, carver.Carvers, terraintest.Text(c)))
		}
		seed, reach := in.Int64(), terraintest.Pick[int32](in, 9, 1_800_000)
		m := &model{t: t, registry: registry, mask: map[geom.Pos]bool{}, floats: map[string]value.Float{}}
		m.chunk = geom.ChunkPos{X: in.Between(-reach, reach), Z: in.Between(-reach, reach)}
		m.extent = world.Extent{MinY: 16 * in.Between(-4, 4), Height: 16 * in.Between(1, 9)}
		m.carve(seed, written)
		if got := maskOf(t, carvers, seed, m.chunk, m.extent); !maps.Equal(got, m.mask) {
			t.Fatalf("%s: got %d cells, want the model's %d", terraintest.Text(written), len(got), len(m.mask))
		}
		tried++
		if len(m.mask) > 0 {
			cut++
		}
	})
	if cut < tried/3 {
		t.Errorf("only %d chunks of %d were cut at all", cut, tried)
	}
}
