package count

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"math"
	"slices"

	"hzsh/runtime/request"
	"hzsh/runtime/survey"
	"hzsh/runtime/worldfile"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
)

// A Kind is a kind of thing that holds blocks.
type Kind string

// The kinds.
const (
	Save      Kind = "save"
	WorldFile Kind = "world_file"
	Structure Kind = "structure" // or schematic
)

// A source is the chunks of a save or a file.
type source struct {
	kind        Kind
	dimension   world.Dimension // its Name is "" if the source does not say
	chunks      iter.Seq[geom.ChunkPos]
	read        func(context.Context, geom.ChunkPos) (storedChunk, error) // for several goroutines at once
	lostRegions []error
}

// A storedChunk is the blocks that a source has in one chunk.
type storedChunk struct {
	*world.Chunk            // nil if it is unfinished
	cells        []geom.Pos // those that a structure has, each once; nil for a whole chunk
}

func (r Request) open() (*source, error) {
	switch {
	case worldfile.IsTemplate(r.Path):
		return r.openStructure()
	case worldfile.IsWorld(r.Path):
		return r.openWorldFile()
	}
	return r.openSave()
}

func (r Request) openSave() (*source, error) {
	// The chunks give the heights. These are for a save whose first chunks cannot be read.
	d := world.Dimension{Name: datapack.Overworld, MinY: -64, Height: 384}
	if r.Dimension != "" {
		d.Name = datapack.DimensionID(r.Dimension)
	}
	save, err := anvil.Open(r.Workspace.Host(), r.Path, d)
	if errors.Is(err, fs.ErrNotExist) && worldspec.ParseGenerated(r.Path) != nil {
		return nil, fmt.Errorf("got %s, want a path: only stored blocks are counted, and stats measures generated terrain", r.Path)
	}
	if err != nil {
		return nil, err
	}
	s := &source{kind: Save, dimension: save.Dimension(), chunks: save.Chunks()}
	if !save.KnowsDimension() {
		s.dimension.Name = ""
	}
	area := r.bounds()
	s.lostRegions = save.DamageIn(area.Min, area.Max)
	s.read = func(_ context.Context, pos geom.ChunkPos) (storedChunk, error) {
		chunk, err := save.FinishedBlocks(pos)
		return storedChunk{Chunk: chunk}, err
	}
	return s, nil
}

// bounds returns the corners of the chunks that are asked for. A path that names one region
// file opens all those beside it, but asks only for that one.
func (r Request) bounds() survey.Area {
	low := geom.ChunkPos{X: math.MinInt32, Z: math.MinInt32}
	high := geom.ChunkPos{X: math.MaxInt32, Z: math.MaxInt32}
	if first, last, isRegion := anvil.RegionBounds(r.Path); isRegion {
		low, high = first, last
	}
	if a := r.Area; a != nil {
		low = geom.ChunkPos{X: max(low.X, a.Min.X), Z: max(low.Z, a.Min.Z)}
		high = geom.ChunkPos{X: min(high.X, a.Max.X), Z: min(high.Z, a.Max.Z)}
	}
	return survey.Area{Min: low, Max: high}
}

// openWorldFile takes every stored chunk for finished, since hzsh never moves one to a later stage.
func (r Request) openWorldFile() (*source, error) {
	// The chunks that the file does not store are not counted, so their source may be empty.
	empty := func(_ world.Recipe, d world.Dimension) (world.Source, error) { return anvil.Gone("", d, nil), nil }
	w, err := worldfile.OpenWorld(r.Workspace.Host(), r.Path, worldfile.OpenOptions{Rebuild: empty})
	if err != nil {
		return nil, err
	}
	d := w.Dimension()
	if want := datapack.DimensionID(r.Dimension); r.Dimension != "" && want != d.Name {
		return nil, fmt.Errorf("%s: got a world of %s, want %s", r.Path, d.Name, want)
	}
	if len(w.Changed()) == 0 {
		return nil, fmt.Errorf("%s stores no chunk: a world file has only those that were changed", r.Path)
	}
	read := func(ctx context.Context, pos geom.ChunkPos) (storedChunk, error) {
		chunk, err := w.Chunk(ctx, pos)
		return storedChunk{Chunk: chunk}, err
	}
	return &source{kind: WorldFile, dimension: d, chunks: slices.Values(w.Changed()), read: read}, nil
}

// openStructure puts the structure's lowest corner at 0,0,0, and reads it in its first palette.
func (r Request) openStructure() (*source, error) {
	if len(r.Biomes) > 0 {
		return nil, request.BadArg("biome", "a structure or a schematic is read without biomes")
	}
	if r.Dimension != "" {
		return nil, request.BadArg("dimension", "a structure or a schematic is in no dimension")
	}
	t, err := worldfile.LoadTemplate(r.Workspace, r.Path)
	if err != nil {
		return nil, err
	}
	const tallest = 4064 // as is the tallest world
	if t.Size.Y > tallest {
		return nil, fmt.Errorf("%s: got a structure %d blocks high, want at most %d", r.Path, t.Size.Y, tallest)
	}
	d := world.Dimension{Height: max((t.Size.Y+15)&^15, 16)}
	inChunk := map[geom.ChunkPos][]*structure.Block{}
	for i := range t.Blocks {
		b := &t.Blocks[i]
		if d.Outside(b.Pos.Y) {
			return nil, fmt.Errorf("%s: got a block at y %d in a structure %d blocks high", r.Path, b.Pos.Y, t.Size.Y)
		}
		inChunk[b.Pos.Chunk()] = append(inChunk[b.Pos.Chunk()], b)
	}
	read := func(_ context.Context, pos geom.ChunkPos) (storedChunk, error) {
		return structureChunk(t, inChunk[pos], d), nil
	}
	chunks := slices.SortedFunc(maps.Keys(inChunk), geom.ChunkPos.Compare)
	return &source{kind: Structure, dimension: d, chunks: slices.Values(chunks), read: read}, nil
}

// structureChunk is given some of a template's blocks. Of two in one cell the later stays, as when it is placed.
func structureChunk(t *structure.Template, blocks []*structure.Block, d world.Dimension) storedChunk {
	chunk := storedChunk{Chunk: world.NewChunk(d)}
	listed := make(map[geom.Pos]bool, len(blocks))
	for _, b := range blocks {
		chunk.SetRawBlock(b.Pos, t.Palettes[0][b.Index])
		if !listed[b.Pos] {
			listed[b.Pos] = true
			chunk.cells = append(chunk.cells, b.Pos)
		}
	}
	return chunk
}
