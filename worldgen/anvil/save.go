// Package anvil reads Java Edition saves, from 1.18 on, as terrain for a world.
//
// Chunks are read when they are asked for, and nothing is ever written. A
// chunk that is missing, too old or damaged is an error for that chunk alone.
package anvil

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// RecipeKind is the Kind of a Save's recipe. Its one setting is RecipePath,
// which [Open] accepts with the world's dimension.
const (
	RecipeKind = "save"
	RecipePath = "path"
)

// oldest is 1.18, which gave chunks the form that they still have.
const oldest savedata.Version = 2860

// A Save is one dimension of a saved world. It is a [world.Source], safe for
// concurrent use, and holds no file open.
type Save struct {
	host      hostfs.FS
	path      string
	dimension world.Dimension
	layout    layout
	terrain   regions
	entities  regions

	gone     bool // see Gone
	lastSeen Stamps
}

// Open opens the dimension d.Name of the save at path, which is the save's
// folder or its level.dat. For region files on their own, path is their folder
// or one of them.
func Open(host hostfs.FS, path string, d world.Dimension) (*Save, error) {
	absolute := host.Abs(path)
	found, err := findLayout(host, absolute, d.Name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s := &Save{
		host:      host,
		path:      absolute,
		dimension: d,
		layout:    found,
		terrain:   regions{host.Folder(found.regions)},
		entities:  regions{host.Folder(found.beside("entities"))},
	}
	if err := s.measure(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Dimension returns the dimension that Open was given, with the lowest block
// and the height that the save's chunks have.
func (s *Save) Dimension() world.Dimension { return s.dimension }

// Recipe implements [world.Source].
func (s *Save) Recipe() world.Recipe {
	return world.Recipe{Kind: RecipeKind, Settings: map[string]string{RecipePath: s.path}}
}

// Path returns the absolute path that the save was opened by.
func (s *Save) Path() string { return s.path }

// Chunks visits the position of every saved chunk, region by region.
func (s *Save) Chunks() iter.Seq[geom.ChunkPos] { return s.terrain.chunks() }

// Chunk implements [world.Source].
func (s *Save) Chunk(_ context.Context, pos geom.ChunkPos) (*world.Chunk, error) {
	tree, version, err := s.tree(pos)
	if err != nil {
		return nil, err
	}
	c, err := decodeChunk(tree, pos, s.dimension)
	if err != nil {
		return nil, fmt.Errorf("%s: damaged chunk from %v: %w", regionName(pos), version, err)
	}
	// A finished chunk's entities have region files of their own.
	if tree, err = s.entities.read(pos); err == nil {
		err = readEntities(c, tree, "Entities")
	}
	if err != nil && !errors.Is(err, ErrNotSaved) {
		return nil, fmt.Errorf("entities/%s: %w", regionName(pos), err)
	}
	return c, nil
}

// tree returns what is stored for a chunk, unless it is too old.
func (s *Save) tree(pos geom.ChunkPos) (nbt.Compound, savedata.Version, error) {
	if s.gone {
		return nil, 0, fmt.Errorf("%w %s, which is gone", ErrNotSaved, s.path)
	}
	tree, err := s.terrain.read(pos)
	if errors.Is(err, ErrNotSaved) {
		return nil, 0, err
	} else if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", regionName(pos), err)
	}
	version := versionOf(tree)
	if version < oldest {
		return nil, 0, fmt.Errorf("got a chunk from %v, want 1.18 or later; the game's Optimize World upgrades a save", version)
	}
	return tree, version, nil
}

// measure takes the world's height from a few chunks, because a data pack may
// have changed it. It fails if the save has chunks and not one can be read.
func (s *Save) measure() error {
	const enough, patience = 8, 256
	var measured, failed int
	var firstErr error
	for pos := range s.Chunks() {
		d, err := s.boundsOf(pos)
		if err != nil {
			failed++
			firstErr = cmp.Or(firstErr, fmt.Errorf("chunk %v: %w", pos, err))
		} else {
			if measured == 0 || d.Height > s.dimension.Height {
				s.dimension = d // the tallest, as editors leave out empty sections
			}
			measured++
		}
		if measured == enough || failed == patience {
			return nil
		}
	}
	if measured > 0 {
		return nil
	}
	return cmp.Or(firstErr, errors.Join(s.Damage()...))
}

func (s *Save) boundsOf(pos geom.ChunkPos) (world.Dimension, error) {
	d := s.dimension
	tree, _, err := s.tree(pos)
	if err != nil {
		return d, err
	}
	if tree["yPos"] != nil {
		d.MinY = tree.Int("yPos") << 4
	}
	d.Height = 0
	for _, section := range nbt.Items[nbt.Compound](tree, "sections") {
		if section["block_states"] != nil { // the others hold only light
			d.Height = max(d.Height, (section.Int("Y")+1)<<4-d.MinY)
		}
	}
	if d.Height == 0 {
		return s.dimension, nil
	}
	return d, d.Check()
}
