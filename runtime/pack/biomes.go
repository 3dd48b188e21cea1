package pack

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// maxStep bounds a decoration step, which is an index into a biome's lists.
const maxStep = 255

// biomeEdits is what a pack does to biomes, and to where they generate.
type biomeEdits struct {
	insertions []insertion
}

// An insertion puts a placed feature into one step of some biomes.
type insertion struct {
	id     string
	biomes []string
	step   int
}

// AddToBiomes has biomes list a placed feature. Each of them may be a #tag. The
// game has no way to add to a biome, so Write overrides each one whole.
func (b *Builder) AddToBiomes(name string, biomes []string, step int) error {
	id, err := b.reference(datapack.PlacedFeatures, name)
	if err != nil {
		return err
	}
	own, _ := b.ownID(name)
	if b.find(datapack.PlacedFeatures, id) == nil && b.find(datapack.Features, own) != nil {
		return fmt.Errorf("got the feature %s, want a placed feature: a biome needs the modifiers too", own)
	}
	if err := b.Exists(datapack.PlacedFeatures, id); err != nil {
		return err
	}
	if step < 0 || step > maxStep {
		return fmt.Errorf("got step %d, want 0 to %d", step, maxStep)
	}
	in := insertion{id: id, step: step}
	for _, text := range biomes {
		value, err := b.tagValue(datapack.Biomes, text)
		ids := []string{value}
		if tag, isTag := strings.CutPrefix(value, "#"); isTag && err == nil {
			ids, err = b.Tag(datapack.Biomes, tag)
		}
		if err != nil {
			return err
		}
		in.biomes = append(in.biomes, ids...)
	}
	b.insertions = append(b.insertions, in)
	return nil
}

// A biomeEditor holds the JSON of the biomes as they will be with the pack on top.
type biomeEditor struct {
	builder *Builder
	stack   *datapack.Registry
	trees   map[string]*jsontree.Node
	changed map[string]bool
}

// biomeFiles returns the files that the biomeEdits make. Each takes the place of any
// resource of the pack with the same id.
func (b *Builder) biomeFiles(stack *datapack.Registry, _ upgrade.Format) ([]file, error) {
	e := biomeEditor{builder: b, stack: stack, trees: map[string]*jsontree.Node{}, changed: map[string]bool{}}
	for _, in := range b.insertions {
		for _, biome := range in.biomes {
			if err := e.insert(in, biome); err != nil {
				return nil, fmt.Errorf("cannot add %s to %s: %w", in.id, biome, err)
			}
		}
	}
	var files []file
	for biome := range e.changed {
		f := file{registry: datapack.Biomes, id: biome, tree: e.trees[biome]}
		if b.find(datapack.Biomes, biome) == nil {
			f.from = stack.File(datapack.Biomes, biome)
		}
		files = append(files, f)
	}
	return files, nil
}

// tree starts from the topmost version of a biome, so that what other packs
// have added to it survives.
func (e *biomeEditor) tree(biome string) (*jsontree.Node, error) {
	if tree := e.trees[biome]; tree != nil {
		return tree, nil
	}
	var tree *jsontree.Node
	var err error
	if own := e.builder.find(datapack.Biomes, biome); own != nil {
		tree = own.tree
	} else if file := e.stack.File(datapack.Biomes, biome); file != nil {
		tree, err = file.Tree()
	} else {
		_, err = e.stack.Biome(biome) // for its error, which says that there is no such biome
	}
	if err == nil && !tree.Get("features").Is(jsontree.Array) {
		err = fmt.Errorf("%s has no list of features", biome)
	}
	if err != nil {
		return nil, err
	}
	e.trees[biome] = tree.Clone()
	return e.trees[biome], nil
}

// entries returns one step of a biome as a list, with a tag expanded.
func (e *biomeEditor) entries(biome string, step int) ([]*jsontree.Node, error) {
	tree, err := e.tree(biome)
	if err != nil || step >= len(tree.Get("features").Items) {
		return nil, err
	}
	set := tree.Get("features").Items[step]
	if set.Kind == jsontree.Array {
		return set.Items, nil
	}
	tag, isTag := strings.CutPrefix(set.Text, "#")
	if !isTag {
		return []*jsontree.Node{set}, nil
	}
	tag, err = resource.ParseFull(tag)
	if err != nil {
		return nil, err
	}
	ids, err := e.builder.Tag(datapack.PlacedFeatures, tag)
	var items []*jsontree.Node
	for _, id := range ids {
		items = append(items, jsontree.NewString(id))
	}
	return items, err
}

// nameOf returns an entry's id, or "" if it is written inline.
func nameOf(entry *jsontree.Node) string {
	if entry.Kind != jsontree.String {
		return ""
	}
	id, _ := resource.ParseFull(entry.Text)
	return id
}

// insert puts the feature as late in the step as it can go, which moves the
// fewest others: just before the first that must follow it.
func (e *biomeEditor) insert(in insertion, biome string) error {
	entries, err := e.entries(biome, in.step)
	if err != nil || slices.ContainsFunc(entries, func(n *jsontree.Node) bool { return nameOf(n) == in.id }) {
		return err
	}
	followers := e.followers(in, biome)
	at := slices.IndexFunc(entries, func(n *jsontree.Node) bool { return followers[nameOf(n)] })
	if at < 0 {
		at = len(entries)
	}
	steps := e.trees[biome].Get("features")
	for len(steps.Items) <= in.step {
		steps.Items = append(steps.Items, jsontree.NewArray())
	}
	entries = slices.Insert(slices.Clone(entries), at, jsontree.NewString(in.id))
	steps.Items[in.step] = jsontree.NewArray(entries...)
	e.changed[biome] = true
	return nil
}

// followers returns the features that must come after the inserted one, because a
// neighbouring biome lists them after it, directly or through other features.
func (e *biomeEditor) followers(in insertion, biome string) map[string]bool {
	next := map[string][]string{}
	for _, other := range e.neighbours(biome) {
		entries, _ := e.entries(other, in.step) // a broken biome puts nothing in order
		previous := ""
		for _, entry := range entries {
			if name := nameOf(entry); name != "" {
				next[previous] = append(next[previous], name)
				previous = name
			}
		}
	}
	followers := map[string]bool{}
	for queue := slices.Clone(next[in.id]); len(queue) > 0; queue = queue[1:] {
		if !followers[queue[0]] {
			followers[queue[0]] = true
			queue = append(queue, next[queue[0]]...)
		}
	}
	return followers
}

// neighbours returns the biomes that share a dimension with one, and those that
// the pack defines or has changed, which may yet come to share one.
func (e *biomeEditor) neighbours(biome string) []string {
	biomes := slices.Sorted(maps.Keys(e.changed))
	for _, r := range e.builder.resources {
		if r.registry == datapack.Biomes {
			biomes = append(biomes, r.id)
		}
	}
	for _, id := range e.stack.DimensionsOf(biome) {
		if dimension, err := e.stack.Dimension(id); err == nil {
			biomes = append(biomes, dimension.Biomes...)
		}
	}
	return biomes
}

// completeBiome adds the keys that the game requires and hzsh does not model.
func completeBiome(tree *jsontree.Node) {
	if tree.Get("carvers") == nil {
		tree.Set("carvers", jsontree.NewArray())
	}
	if tree.Get("effects") == nil {
		tree.Set("effects", jsontree.NewObject().Set("water_color", jsontree.NewString("#3f76e4")))
	}
}
