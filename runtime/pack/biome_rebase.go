package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/environment"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// This file carries an author's changes to one of the game's biomes from one version to another.

// A biomeSource is the biome that an added one started from, or else the one that it overrides.
type biomeSource struct {
	id   string
	tree *jsontree.Node // as it was then
}

// noteBiome completes the JSON of a biome that is being added, and remembers its source.
func (b *Builder) noteBiome(id string, def codec.Definition, tree *jsontree.Node) {
	completeBiome(tree)
	if b.sources == nil {
		b.sources = map[string]biomeSource{}
	}
	origin := cmp.Or(def.Meta().Origin(), id)
	startsAfresh := def.Meta().Origin() == "" && b.sources[id].id != id
	if source, ok := b.sources[origin]; ok && !startsAfresh {
		b.sources[id] = source
		return
	}
	delete(b.sources, id)
	original, err := b.Resolver.Definition(biome.Family, origin)
	if err != nil {
		return // it is a new biome
	}
	if base, err := codec.Encode(original); err == nil {
		completeBiome(base)
		b.sources[id] = biomeSource{origin, base}
	}
}

// rebaseAll gives each added biome that has one of the game's for its source the form of the editor's version.
func (e *biomeEditor) rebaseAll() error {
	for _, id := range e.ownBiomes() {
		if err := e.checkVersionHas([]string{id}); err != nil {
			return fmt.Errorf("cannot override it: %w", err)
		}
		f, err := e.file(datapack.Biomes, id)
		if err != nil {
			return err
		}
		if overridden := e.stack.File(datapack.Biomes, id); overridden != nil && overridden.Pack.Vanilla {
			f.from = overridden
		}
		if source, ok := e.builder.sources[id]; ok {
			onto, err := e.inVersion(source, f)
			if err != nil {
				return err
			}
			f.tree = rebaseBiome(source.tree, f.tree, onto)
		}
		e.save(f)
	}
	return nil
}

// inVersion returns the source of a biome as the editor's version has it. Without that
// version's data, the best to be had is the source less what the version lacks.
func (e *biomeEditor) inVersion(source biomeSource, heir *file) (*jsontree.Node, error) {
	game := e.stack.File(datapack.Biomes, source.id)
	switch {
	case !resource.InGame(source.id), game != nil && !game.Pack.Vanilla:
		return source.tree, nil
	case game != nil && game.Pack.WrittenFor <= e.format:
		return game.Tree()
	}
	former, lacking := e.withoutNewer(source.tree, e.format)
	isInherited := func(id string) bool {
		for n := range heir.tree.All() {
			if nameOf(n) == id {
				return true
			}
		}
		return false
	}
	lacking = slices.DeleteFunc(lacking, func(id string) bool { return !isInherited(id) })
	// An older form of the source did without these. But if there was none, they are what makes the biome.
	if since := upgrade.Arrival(datapack.Biomes, source.id); since > e.format && len(lacking) > 0 {
		return nil, fmt.Errorf("%s starts from %s, which is new in %s, and has from it what %s lacks: %s; "+
			"leave those out with without=, or start from another biome",
			heir.id, source.id, since.Version(), e.format.LastRelease(), strings.Join(e.withArrivals(lacking, source.tree), ", "))
	}
	if len(lacking) > 0 && heir.from == nil {
		e.stack.Warn(lostInheritance{fmt.Errorf("for %s, %s leaves out what it has from %s and that version lacks: %s",
			e.format.LastRelease(), heir.id, source.id, strings.Join(lacking, ", "))})
	}
	return former, nil
}

// A lostInheritance is the warning that a biome is written without some of what its source has.
type lostInheritance struct{ error }

// withArrivals adds to the ids of some of a biome's features and mobs the first version that has each.
func (e *biomeEditor) withArrivals(ids []string, biome *jsontree.Node) (described []string) {
	since := map[string]upgrade.Format{}
	for _, release := range slices.Backward(upgrade.Releases) {
		_, lacking := e.withoutNewer(biome, release.Format)
		for _, id := range ids {
			if !slices.Contains(lacking, id) {
				since[id] = release.Format
			}
		}
	}
	for _, id := range ids {
		described = append(described, fmt.Sprintf("%s (%s)", id, cmp.Or(since[id], upgrade.Current).Version()))
	}
	return described
}

// withoutNewer returns a biome less the features and mobs that came after a format, and their ids.
func (e *biomeEditor) withoutNewer(tree *jsontree.Node, format upgrade.Format) (former *jsontree.Node, dropped []string) {
	former = tree.Clone()
	drop := func(list *jsontree.Node, idOf func(*jsontree.Node) string, isNewer func(*jsontree.Node) bool) {
		list.Items = slices.DeleteFunc(list.Items, func(n *jsontree.Node) bool {
			if !isNewer(n) {
				return false
			}
			dropped = append(dropped, idOf(n))
			return true
		})
	}
	for _, step := range former.Get("features").Children() {
		drop(step, nameOf, func(n *jsontree.Node) bool {
			return len(upgrade.FormerStep([]*jsontree.Node{n}, format, nameOf)) == 0
		})
	}
	for _, category := range mobsOf(former).Children() {
		drop(category, mobOf, func(spawn *jsontree.Node) bool {
			mob := dated.File{Root: jsontree.NewString(mobOf(spawn)), Lowest: format, Highest: format, WrittenFor: format}
			_, verdict := dated.Read[environment.EntityType](datapack.Schema, e.stack, mob)
			return len(verdict.Errors) > 0
		})
	}
	return former, resource.Distinct(dropped)
}

// mobsOf returns a biome's lists of spawns by category, or nil.
func mobsOf(biome *jsontree.Node) *jsontree.Node {
	setting := biome.Get("attributes").Get("minecraft:gameplay/natural_mob_spawns")
	return cmp.Or(setting.Get("argument"), setting).Get("spawns_by_category")
}

func mobOf(spawn *jsontree.Node) string { return nameOf(spawn.Get("type")) }

// rebaseBiome returns the biome onto, with the changes that lead from base to edited made to it.
// All three are JSON as 26.3 has it, and none is altered. Features and mobs are matched by their ids.
func rebaseBiome(base, edited, onto *jsontree.Node) *jsontree.Node {
	if jsontree.Equal(base, onto) {
		return edited.Clone()
	}
	merged := jsontree.Merge(base, onto, edited).Clone()
	if steps := edited.Get("features"); steps.Is(jsontree.Array) {
		rebased := jsontree.NewArray()
		for i := range max(len(steps.Items), len(onto.Get("features").Children())) {
			step := cmp.Or(stepOf(edited, i), jsontree.NewArray())
			rebased.Items = append(rebased.Items, rebaseList(stepOf(base, i), step, stepOf(onto, i), nameOf))
		}
		merged.Set("features", rebased)
	}
	if mobs, editedMobs := mobsOf(merged), mobsOf(edited); mobs.Is(jsontree.Object) && editedMobs != nil {
		for _, m := range editedMobs.Members {
			list := rebaseList(mobsOf(base).Get(m.Key), m.Value, mobsOf(onto).Get(m.Key), mobOf)
			if len(list.Items) > 0 || mobs.Get(m.Key) != nil {
				mobs.Set(m.Key, list)
			}
		}
	}
	return merged.Clone()
}

// rebaseList is rebaseBiome for one list, whose items have ids. Base and onto may be nil.
func rebaseList(base, edited, onto *jsontree.Node, idOf func(*jsontree.Node) string) *jsontree.Node {
	base = cmp.Or(base, jsontree.NewArray())
	onto = cmp.Or(onto, jsontree.NewArray())
	if base.Kind != jsontree.Array || edited.Kind != jsontree.Array || onto.Kind != jsontree.Array {
		return jsontree.Merge(base, onto, edited)
	}
	was := newKeyedList(base, idOf)
	is := newKeyedList(edited, idOf)
	target := newKeyedList(onto, idOf)
	kept := was.keysIn(is)
	if len(kept) == 0 && len(was.keys) > 0 {
		return edited // the author replaced the whole list
	}
	keys := slices.DeleteFunc(slices.Clone(target.keys), func(key string) bool { return was.has(key) && !is.has(key) })
	if !slices.Equal(kept, is.keysIn(was)) {
		keys = slices.DeleteFunc(keys, is.has) // the author's order wins, so all go in again below
	}
	at := len(keys)
	for _, key := range slices.Backward(is.keys) {
		if i := slices.Index(keys, key); i >= 0 {
			at = i
		} else if target.has(key) || !jsontree.Equal(was.items[key], is.items[key]) {
			keys = slices.Insert(keys, at, key)
		}
	}
	list := jsontree.NewArray()
	for _, key := range keys {
		item := target.items[key]
		if is.has(key) {
			item = jsontree.Merge(was.items[key], item, is.items[key])
		}
		list.Items = append(list.Items, item)
	}
	return list
}

// A keyedList gives each item of a list a key: its id, and how many earlier items have that id.
type keyedList struct {
	keys  []string
	items map[string]*jsontree.Node
}

func newKeyedList(list *jsontree.Node, idOf func(*jsontree.Node) string) keyedList {
	l := keyedList{items: map[string]*jsontree.Node{}}
	seen := map[string]int{}
	for _, item := range list.Items {
		id := idOf(item)
		key := id + " " + strconv.Itoa(seen[id])
		seen[id]++
		l.keys = append(l.keys, key)
		l.items[key] = item
	}
	return l
}

func (l keyedList) has(key string) bool { return l.items[key] != nil }

// keysIn returns the keys that another list has too, in this one's order.
func (l keyedList) keysIn(other keyedList) []string {
	return slices.DeleteFunc(slices.Clone(l.keys), func(key string) bool { return !other.has(key) })
}
