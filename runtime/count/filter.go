package count

import (
	"fmt"
	"slices"

	"hzsh/runtime/census"
	"hzsh/runtime/request"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
	"hzsh/worldgen/world"
)

// A filter says which blocks are counted.
type filter struct {
	blocks *block.Set    // nil for all but air
	biomes []world.Biome // nil for all
}

func (r Request) filter() (f filter, err error) {
	packs := worldfile.WithPacksOf(r.Workspace, r.Path)
	if len(r.Blocks) > 0 {
		if f.blocks, err = blocksNamed(packs, r.Blocks); err != nil {
			return f, &request.ArgError{Name: "block", Err: err}
		}
	}
	// Any id will do for a biome, since a save may have those of packs that are gone.
	ids, err := expand(packs, datapack.Biomes, r.Biomes)
	if err != nil {
		return f, &request.ArgError{Name: "biome", Err: err}
	}
	for _, id := range ids {
		f.biomes = append(f.biomes, world.BiomeNamed(id))
	}
	return f, nil
}

// expand returns the ids that some ids and #tags stand for. It loads the packs only for a tag.
func expand(packs *workspace.Workspace, registry string, names []string) (ids []string, err error) {
	for _, name := range names {
		id, err := resource.Parse(name)
		if err != nil {
			return nil, err
		}
		if !id.Tag {
			ids = append(ids, id.Full())
			continue
		}
		loaded, err := packs.Registry()
		if err != nil {
			return nil, err
		}
		members, err := loaded.Tag(registry, id.Full())
		if err != nil {
			return nil, err
		}
		if len(members) == 0 {
			return nil, fmt.Errorf("the tag %v is empty", id)
		}
		ids = append(ids, members...)
	}
	return resource.Distinct(ids), nil
}

// blocksNamed takes an id of another namespace than the game's for a mod's block.
func blocksNamed(packs *workspace.Workspace, names []string) (*block.Set, error) {
	ids, err := expand(packs, datapack.Blocks, names)
	if err != nil {
		return nil, err
	}
	var blocks []block.Block
	for _, id := range ids {
		b, known := block.Lookup(id)
		if !known && resource.InGame(id) {
			return nil, fmt.Errorf("block %s does not exist%s", id, suggest.Hint(id, block.Names()))
		}
		if !known {
			state, err := block.Placeholder(id, nil)
			if err != nil {
				return nil, err
			}
			b = state.Block()
		}
		blocks = append(blocks, b)
	}
	return new(block.NewSet(blocks...)), nil
}

func (f filter) wantsBiome(b world.Biome) bool {
	return f.biomes == nil || slices.Contains(f.biomes, b)
}

// touches reports whether any cell of a chunk is in a wanted biome.
func (f filter) touches(chunk *world.Chunk) bool {
	return slices.ContainsFunc(chunk.Biomes(), f.wantsBiome)
}

// count adds a chunk that the filter touches to a tally.
func (f filter) count(tally *census.Tally, chunk storedChunk, d world.Dimension) {
	unwanted := func(b world.Biome) bool { return !f.wantsBiome(b) }
	switch {
	case chunk.cells != nil:
		tally.Chunks++
		tally.AddLevels(chunk.Chunk, 1)
		for _, p := range chunk.cells {
			f.countBlock(tally, chunk.Chunk, p)
		}
	case slices.ContainsFunc(chunk.Biomes(), unwanted):
		f.countInBiomes(tally, chunk.Chunk, d)
	default:
		tally.AddChunk(chunk.Chunk, f.blocks)
	}
}

// countInBiomes is for a chunk that is partly in other biomes. What there is to mine
// is taken from the same cells as the blocks, or their share of it would be too low.
func (f filter) countInBiomes(tally *census.Tally, chunk *world.Chunk, d world.Dimension) {
	inside := world.NewChunk(d)
	for i := range chunk.SectionCount() {
		bottom := d.MinY + int32(i)<<4
		var kept [world.SectionVolume]block.State
		for row := 0; row < len(kept); row += 4 { // of four blocks in one cell
			p := census.PosInSection(bottom, row)
			if !f.wantsBiome(chunk.Biome(p.BiomeCell())) {
				continue
			}
			copy(kept[row:row+4], chunk.Section(i)[row:])
			for x := range int32(4) {
				f.countBlock(tally, chunk, p.Offset(x, 0, 0))
			}
		}
		inside.SetSection(i, &kept)
	}
	tally.Chunks++
	tally.AddLevels(inside, 1)
}

func (f filter) countBlock(tally *census.Tally, chunk *world.Chunk, p geom.Pos) {
	state := chunk.RawBlock(p)
	wanted := !state.IsAir()
	if f.blocks != nil {
		wanted = f.blocks.Has(state)
	}
	if wanted {
		tally.Of(state.Block()).AddAt(chunk, p)
	}
}
