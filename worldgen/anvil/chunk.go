package anvil

import (
	"fmt"
	"math/bits"
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

func versionOf(tree nbt.Compound) savedata.Version { return savedata.Version(tree.Int("DataVersion")) }

// decodeChunk turns the tree that is stored for pos into a chunk of d.
func decodeChunk(tree nbt.Compound, pos geom.ChunkPos, d world.Dimension) (*world.Chunk, error) {
	if at := (geom.ChunkPos{X: tree.Int("xPos"), Z: tree.Int("zPos")}); at != pos {
		return nil, fmt.Errorf("got the data of chunk %v", at)
	}
	c := world.NewChunk(d)
	c.Stage = stageOf(tree.Text("Status"))
	if err := readSections(c, tree, d); err != nil {
		return nil, err
	}
	if err := readBlockEntities(c, tree); err != nil {
		return nil, err
	}
	if err := readEntities(c, tree, "entities"); err != nil {
		return nil, err
	}
	readHeights(c, tree.Compound("Heightmaps"), d)
	readTicks(c, tree)
	readMarks(c, tree, pos.Corner(d.MinY))
	return c, nil
}

// retiredStages maps the statuses of older versions to the last stage that such
// a chunk has completed.
var retiredStages = map[string]world.Stage{
	"noise":          world.StageBiomes,
	"surface":        world.StageBiomes,
	"carvers":        world.StageTerrain,
	"liquid_carvers": world.StageTerrain,
	"heightmaps":     world.StageSpawn,
}

// stageOf reads an unknown status as empty, as the game does.
func stageOf(status string) world.Stage {
	name := resource.Short(status)
	if i := slices.Index(world.StageEmpty.Names(), name); i >= 0 {
		return world.Stage(i)
	}
	return retiredStages[name]
}

// readHeights prefers the stored heightmaps, which are what the game would use,
// and works out from the blocks any that is missing or malformed.
func readHeights(c *world.Chunk, heightmaps nbt.Compound, d world.Dimension) {
	if c.Stage >= world.StageTerrain {
		c.PrimeHeights()
	}
	heights := make([]int16, d.Height+1)
	for i := range heights {
		heights[i] = int16(d.MinY) + int16(i)
	}
	for _, h := range world.Heightmaps {
		var columns world.Columns
		packed, _ := nbt.Get[nbt.LongArray](heightmaps, h.String())
		if unpack(columns[:], packed, bits.Len32(uint32(d.Height)), heights) == nil {
			c.SetHeights(h, &columns)
		}
	}
}

func posOf(c nbt.Compound) geom.Pos { return geom.Pos{X: c.Int("x"), Y: c.Int("y"), Z: c.Int("z")} }

func readBlockEntities(c *world.Chunk, tree nbt.Compound) error {
	entities := nbt.Items[nbt.Compound](tree, "block_entities")
	if err := savedata.CheckBlockEntities(len(entities)); err != nil {
		return err
	}
	for _, data := range entities {
		// In an unfinished chunk, this id marks a block whose data is yet to be made.
		if p := posOf(data); data.Text("id") != "DUMMY" && c.BlockEntity(p) == nil {
			c.SetBlockEntity(p, savedata.BlockEntityData(data))
		}
	}
	return nil
}

func readEntities(c *world.Chunk, tree nbt.Compound, key string) error {
	return savedata.Each(tree, key, func(data nbt.Compound) error {
		e, err := savedata.Entity(data, "Pos", data)
		c.AddEntity(e)
		return err
	})
}

func readTicks(c *world.Chunk, tree nbt.Compound) {
	for _, key := range []string{"block_ticks", "fluid_ticks"} {
		for _, tick := range nbt.Items[nbt.Compound](tree, key) {
			c.AddTick(world.Tick{Pos: posOf(tick), Target: tick.Text("i"), Fluid: key == "fluid_ticks", Delay: tick.Int("t")})
		}
	}
}

// readMarks reads a list for each section, of positions with four bits to an axis.
func readMarks(c *world.Chunk, tree nbt.Compound, corner geom.Pos) {
	for i, section := range nbt.Items[nbt.List](tree, "PostProcessing") {
		for _, item := range section.Items {
			if packed, ok := item.(nbt.Short); ok {
				n := int32(packed)
				c.AddMark(corner.Offset(n&15, int32(i)<<4|n>>4&15, n>>8&15))
			}
		}
	}
}
