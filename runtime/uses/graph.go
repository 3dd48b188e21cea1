// Package uses finds the routes by which the game comes to a resource: from
// dimensions and biomes, from template pools, from functions and from its own code.
//
// It reads JSON and decodes no feature, so a resource that is broken, or holds a
// mod's type, still leads to what it names.
package uses

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// A Resource is an id in a registry, which is named as package datapack names it.
type Resource struct{ Registry, ID string }

// Kind names the registry in words, such as "placed feature" or "block tag".
func (r Resource) Kind() string { return datapack.Noun(r.Registry) }

// String returns the id, with a # before that of a tag.
func (r Resource) String() string {
	if _, isTag := datapack.TaggedBy(r.Registry); isTag {
		return "#" + r.ID
	}
	return r.ID
}

// A link is one resource's mention of another.
type link struct {
	from Resource
	step int // of decoration, if from is a biome
}

// A Graph is who names whom in a stack of packs. It never changes.
type Graph struct {
	registry  *datapack.Registry
	users     map[Resource][]link
	bare      map[Resource]bool  // superflat dimensions that place no features, and modifiers with no biomes
	additions map[Resource]Route // the biomes and the step to which each modifier adds features
	reached   map[Resource]bool

	// blockTags gives the tags that hold each block or fluid. They are half of
	// the game's files, and only a question about a block needs them.
	blockTags func() map[Resource][]link
}

// The registries that a Graph knows, in the order that find tries them.
var (
	ofFiles = []string{
		datapack.PlacedFeatures, datapack.Features, datapack.StateProviders, datapack.ProcessorLists,
		datapack.Templates, datapack.Biomes, datapack.TemplatePools,
	}
	ofBlocks = []string{datapack.Blocks, datapack.Fluids}
)

// New reads every file of the registry that can name a feature, terrain or a part of either.
func New(registry *datapack.Registry) *Graph {
	b := newBuilder(registry)
	b.readAll()
	g := &Graph{registry: registry, users: b.users, bare: b.bare, additions: b.additions, reached: map[Resource]bool{}}
	g.blockTags = sync.OnceValue(func() map[Resource][]link {
		tags := newBuilder(registry)
		tags.readTags(ofBlocks)
		return tags.users
	})
	var pending []Resource
	for from := range b.names {
		if isStart(from) && !b.bare[from] {
			pending = append(pending, from)
		}
	}
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !g.reached[next] {
			g.reached[next] = true
			pending = append(pending, b.names[next]...)
		}
	}
	return g
}

// isStart reports whether the game can come to r with no other resource naming it.
// Any template pool counts, since pools are named inside structure files.
func isStart(r Resource) bool {
	return slices.Contains([]string{
		datapack.Dimensions, datapack.WorldPresets, datapack.FlatPresets, datapack.TemplatePools, GameCode, Functions, biomeModifiers,
	}, r.Registry)
}

// links returns the mentions of r.
func (g *Graph) links(r Resource) []link {
	if tagged, _ := datapack.TaggedBy(r.Registry); slices.Contains(ofBlocks, tagged) {
		return slices.Concat(g.users[r], g.blockTags()[r])
	}
	return g.users[r]
}

// Reached reports whether any route leads to r from a dimension, a template pool,
// a function or the game's code. It does not look into block and fluid tags.
func (g *Graph) Reached(r Resource) bool { return g.reached[r] }

// Users returns the resources that name r themselves, each once.
func (g *Graph) Users(r Resource) (users []Resource) {
	for _, l := range g.links(r) {
		users = append(users, l.from)
	}
	return slices.Compact(users)
}

// find returns the resources that an id or a #tag may mean: a placed feature
// first, then a feature, and so on. It means a block or a fluid only if it means
// nothing else, but for a part of terrain: many noises are named after blocks.
func (g *Graph) find(name string) ([]Resource, error) {
	parsed, err := resource.Parse(name)
	if err != nil {
		return nil, err
	}
	id, isTag := parsed.Full(), parsed.Tag
	var found []Resource
	var known []string
	search := func(registries []string) {
		for _, registry := range registries {
			if isTag {
				registry = datapack.TagsOf(registry)
			}
			if g.registry.Has(registry, id) {
				found = append(found, Resource{registry, id})
			}
			known = append(known, g.registry.IDs(registry)...)
		}
	}
	search(ofFiles)
	if len(found) == 0 {
		search(ofBlocks)
	}
	search(datapack.TerrainParts)
	if len(found) > 0 {
		return found, nil
	}
	if g.registry.Vanilla() == nil && resource.InGame(id) && !isTag {
		return nil, g.registry.Exists(datapack.PlacedFeatures, id)
	}
	problem := &codec.Problem{Code: codec.UnknownID, Message: fmt.Sprintf("no pack has %s", name)}
	if closest := suggest.Closest(id, known); closest != "" {
		meant := resource.Split(closest)
		meant.Tag = isTag
		problem.Suggest(meant.String())
	}
	return nil, problem
}

func compare(a, b Resource) int {
	return cmp.Or(cmp.Compare(a.Registry, b.Registry), cmp.Compare(a.ID, b.ID))
}
