package feature_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/testdata/scenetest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A dump is real terrain of one biome, and what the game then placed on it.
// Positions are relative to the corner of its centre chunk.
type dump struct {
	seed    int64
	centre  geom.ChunkPos
	ores    []string           // the placed features that an ore dump ran
	floors  map[geom.Pos]int32 // its OCEAN_FLOOR_WG, which is from before the carvers
	terrain map[geom.ChunkPos]*world.Chunk
	empty   *world.Chunk
	changes map[string]map[geom.Pos]string // by the prefix of their keys
}

// Chunk implements world.Source. Beyond what was recorded there is only air.
func (d *dump) Chunk(_ context.Context, pos geom.ChunkPos) (*world.Chunk, error) {
	if c := d.terrain[geom.ChunkPos{X: pos.X - d.centre.X, Z: pos.Z - d.centre.Z}]; c != nil {
		return c, nil
	}
	return d.empty, nil
}

func (d *dump) Recipe() world.Recipe { return world.Recipe{} }

// readDump returns a dump, and a world of its terrain.
func readDump(t *testing.T, name, biome string) (*dump, *world.World) {
	dimension := overworld(t)
	d := &dump{terrain: map[geom.ChunkPos]*world.Chunk{}, empty: world.NewChunk(dimension), changes: map[string]map[geom.Pos]string{}, floors: map[geom.Pos]int32{}}
	d.empty.FillBiome(world.BiomeNamed(biome))

	for line := range strings.Lines(string(reference.Read(t, "recorded/chunks-26.2/"+name+"_jvm.txt.gz"))) {
		d.readLine(t, line)
	}
	for _, c := range d.terrain {
		c.PrimeHeights()
	}
	for p, y := range d.floors {
		d.terrain[p.Chunk()].Heights(world.OceanFloorWG)[p.ColumnIndex()] = int16(y)
	}
	w := world.New(dimension, d.seed, d)
	w.SetRules(vanilla(t).Rules())
	return d, w
}

func (d *dump) readLine(t *testing.T, line string) {
	var (
		p     geom.Pos
		count int32
		state string
	)
	key, _, _ := strings.Cut(line, " ")
	prefix := key[:strings.LastIndexByte(key, '.')+1]
	switch rest := line[len(prefix):]; {
	case key == "meta.chunkX":
		must(fmt.Sscanf(rest, "chunkX %d", &d.centre.X))(t)
	case key == "meta.chunkZ":
		must(fmt.Sscanf(rest, "chunkZ %d", &d.centre.Z))(t)
	case key == "meta.seed":
		must(fmt.Sscanf(rest, "seed %d", &d.seed))(t)
	case prefix == "oredef.":
		d.ores = append(d.ores, strings.Fields(rest)[1])
	case prefix == "ofh.":
		must(fmt.Sscanf(rest, "%d,%d %d", &p.X, &p.Z, &count))(t)
		d.floors[p] = count
	case prefix == "base." || prefix == "inrun.":
		must(fmt.Sscanf(rest, "%d,%d %d %d %s", &p.X, &p.Z, &p.Y, &count, &state))(t)
		d.fill(p, count, scenetest.State(state))
	case prefix == "freeze." || prefix == "ore." || strings.HasSuffix(prefix, ".diff."):
		must(fmt.Sscanf(rest, "%d,%d,%d %s", &p.X, &p.Y, &p.Z, &state))(t)
		if d.changes[prefix] == nil {
			d.changes[prefix] = map[geom.Pos]string{}
		}
		d.changes[prefix][p] = state
	}
}

func (d *dump) fill(bottom geom.Pos, height int32, s block.State) {
	if d.terrain[bottom.Chunk()] == nil {
		d.terrain[bottom.Chunk()] = d.empty.Clone()
	}
	for y := range height {
		d.terrain[bottom.Chunk()].SetRawBlock(bottom.Up(y), s)
	}
}

// diff returns what changed within the recorded chunks, in the form of d.changes.
func (d *dump) diff(t *testing.T, before, after *world.World) map[geom.Pos]string {
	changes := map[geom.Pos]string{}
	for _, change := range changedCells(t, before, after) {
		if p := change.pos.Sub(d.centre.Corner(0)); d.terrain[p.Chunk()] != nil {
			changes[p] = change.state
		}
	}
	return changes
}
