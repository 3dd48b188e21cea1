package pack

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// This file puts new files where each of a pack's versions reads them. The oldest version's goes
// in the pack's own data. A version that needs other contents at the same path gets them from
// an overlay that starts with it, which is added to pack.mcmeta if there is none.

// A placement is what each version is to find under one id, as that version spells it.
type placement struct {
	fileKey
	trees map[upgrade.Format]*jsontree.Node
}

// planNewFiles writes, for each version, those of the changed files that the pack lacks.
func (p *savePlan) planNewFiles(changed []file) error {
	isEdit := func(f file) bool { return p.savedFile(f) != nil }
	edits := slices.DeleteFunc(slices.Clone(changed), func(f file) bool { return !isEdit(f) })
	if len(edits) == len(changed) {
		return nil
	}
	var lacking *lackOfGameData
	for _, format := range p.pack.Formats() {
		files, library, err := p.newFilesAt(format, edits)
		if lack, ok := errors.AsType[*lackOfGameData](err); ok {
			lacking = lacking.and(lack)
		} else if err != nil {
			return err
		}
		for _, f := range files {
			written, notes := library.Target(format).Write(upgrade.Resource{Registry: f.registry, ID: f.id, Root: f.tree})
			if err := refusalIn(f.id, format, notes, nil); err != nil {
				return err
			}
			p.passOn(fileKey{f.registry, f.id}, notes, nil)
			if written[0].Root == nil && !isNamedIn(changed, f.id) {
				return fmt.Errorf("cannot write %s for %s, which the pack is for: that version has no file for a %s, "+
					"so it can only be saved as part of an edit that uses it", f.id, format.Version(), datapack.Noun(f.registry))
			}
			p.want(format, written)
		}
	}
	if lacking != nil {
		return lacking
	}
	return nil
}

// newFilesAt returns the new files for a format, and the stack in which to look up what they name.
// A copy of one of the game's files is taken from the data of that very version.
func (p *savePlan) newFilesAt(format upgrade.Format, edits []file) ([]file, *datapack.Registry, error) {
	newIn := func(stack *datapack.Registry) ([]file, error) {
		files, err := p.files(stack, format)
		files = slices.DeleteFunc(files, func(f file) bool { return p.savedFile(f) != nil })
		return withDensityCopies(stack, files), err
	}
	files, err := newIn(p.stack)
	if err != nil || checkGame(files, format) == nil {
		return files, p.library, err
	}
	game := gameFor(p.ws, format)
	stack, err := game.Registry()
	if err == nil {
		files, err = newIn(stack)
	}
	if err == nil {
		err = checkGame(files, format)
	}
	if err != nil {
		return nil, nil, err
	}
	library, err := withFiles(game, slices.Concat(edits, files))
	return files, library, err
}

func isNamedIn(files []file, id string) bool {
	return slices.ContainsFunc(files, func(f file) bool { return mentions(f.tree, id) })
}

// mentions reports whether a string in a tree is an id, or the tag of that name.
func mentions(tree *jsontree.Node, id string) bool {
	for n := range tree.All() {
		if n.Kind == jsontree.String && resource.Qualify(strings.TrimPrefix(n.Text, "#")) == id {
			return true
		}
	}
	return false
}

// want notes files that a version is to find.
func (p *savePlan) want(format upgrade.Format, files []upgrade.Resource) {
	for _, f := range files {
		if f.Root == nil {
			continue
		}
		key := fileKey{f.Registry, f.ID}
		i := slices.IndexFunc(p.placements, func(other *placement) bool { return other.fileKey == key })
		if i < 0 {
			i = len(p.placements)
			p.placements = append(p.placements, &placement{key, map[upgrade.Format]*jsontree.Node{}})
		}
		trees := p.placements[i].trees
		if isTagRegistry(f.Registry) {
			trees[format] = extendTag(trees[format], f.Root)
		} else {
			trees[format] = f.Root
		}
	}
}

func (p *savePlan) placeAll() error {
	for _, wanted := range p.placements {
		if err := p.place(wanted); err != nil {
			return err
		}
	}
	return p.declareOverlays()
}

func (p *savePlan) place(wanted *placement) error {
	placed := map[string]*jsontree.Node{} // by path
	exists := func(name string) bool {
		data, isChanged := p.changes[name]
		return data != nil || !isChanged && p.pack.Has(name)
	}
	var previous upgrade.Format
	var skipped error
	for _, format := range p.pack.Formats() {
		tree := wanted.trees[format]
		if tree == nil {
			continue
		}
		folder, usable := p.pack.FolderAt(wanted.registry, format)
		if !usable {
			skipped = fmt.Errorf("%s is not written for %s, which reads %s: the pack keeps its other files of that kind elsewhere",
				wanted.id, format.Version(), folder)
			p.notes = append(p.notes, skipped.Error())
			continue
		}
		inLayer := resource.Split(wanted.id).File(folder, ".json")
		layer := "."
		for _, other := range p.layersAt(format) {
			if exists(path.Join(other, inLayer)) {
				layer = other
			}
		}
		if earlier := placed[path.Join(layer, inLayer)]; earlier != nil && !jsontree.Equal(earlier, tree) {
			layer = p.overlayFrom(format, previous, layer)
		}
		name := path.Join(layer, inLayer)
		placed[name] = tree
		if isTagRegistry(wanted.registry) && exists(name) {
			old, _ := p.pack.ReadFile(name) // one that is only planned has none, and holds the tree already
			root, _ := jsontree.ParseLenient(name, old)
			tree = extendTag(root, tree)
		}
		p.change(name, textFor(p.pack, name, tree))
		previous = format
	}
	if len(placed) == 0 {
		return skipped
	}
	return nil
}

// layersAt is Pack.LayersAt, with the overlays that the plan adds.
func (p *savePlan) layersAt(format upgrade.Format) []string {
	layers := p.pack.LayersAt(format)
	for _, first := range p.newOverlays {
		if first <= format {
			layers = append(layers, p.overlayName(first))
		}
	}
	return layers
}

// overlayFrom returns an overlay that wins over a layer at a format, and is not read at the previous one.
func (p *savePlan) overlayFrom(format, previous upgrade.Format, over string) string {
	layers := p.layersAt(format)
	for _, layer := range slices.Backward(layers[slices.Index(layers, over)+1:]) {
		if !slices.Contains(p.layersAt(previous), layer) {
			return layer
		}
	}
	p.newOverlays = append(p.newOverlays, format)
	slices.Sort(p.newOverlays)
	return p.overlayName(format)
}

// overlayName returns a folder that the pack does not have, for an overlay that starts at a format.
func (p *savePlan) overlayName(first upgrade.Format) string {
	name := strings.ReplaceAll(overlay{first, p.lastFormat()}.folder(), " ", "_")
	for p.pack.Has(name) {
		name += "_"
	}
	return name
}

func (p *savePlan) lastFormat() upgrade.Format {
	return max(slices.Max(p.pack.Formats()), p.pack.Format)
}

// declareOverlays lists the new overlays in pack.mcmeta, after those that it has.
func (p *savePlan) declareOverlays() error {
	if len(p.newOverlays) == 0 {
		return nil
	}
	if p.pack.Mod || !p.pack.Meta.Is(jsontree.Object) {
		return fmt.Errorf("the edit needs an overlay from %s on, and hzsh adds none to a mod; save it for one version, with --pack-format",
			p.newOverlays[0].Version())
	}
	meta := p.pack.Meta.Clone()
	if !meta.Get("overlays").Get("entries").Is(jsontree.Array) {
		meta.Set("overlays", jsontree.NewObject().Set("entries", jsontree.NewArray()))
	}
	entries := meta.Get("overlays").Get("entries")
	// If one entry is for a version that knows only the old way to declare formats, all must have it. Otherwise none may.
	hasOldWay := func(entry *jsontree.Node) bool { return entry.Get("formats") != nil }
	oldWay := !hasMinors(p.newOverlays[0]) || slices.ContainsFunc(entries.Items, hasOldWay)
	if lowest := p.pack.Formats()[0]; !oldWay && !hasMinors(lowest) {
		entries.Items = slices.Insert(entries.Items, 0, emptyOverlay(lowest))
		oldWay = true
	}
	for _, first := range p.newOverlays {
		entry := jsontree.NewObject().Set("directory", jsontree.NewString(p.overlayName(first)))
		declare(entry, "formats", overlay{first, p.lastFormat()}, oldWay, hasMinors(p.lastFormat()))
		entries.Items = append(entries.Items, entry)
		p.notes = append(p.notes, fmt.Sprintf("the new overlay %s holds what differs from %s on", p.overlayName(first), first.Version()))
	}
	for _, entry := range entries.Items {
		low, high := entry.Get("min_format"), entry.Get("max_format")
		if oldWay && entry.Get("formats") == nil && low != nil && high != nil {
			entry.Set("formats", jsontree.NewArray(majorOf(low), majorOf(high)))
		}
	}
	p.change(metaFile, textFor(p.pack, metaFile, meta))
	return nil
}

// majorOf takes a format that is written as 94 or as [94, 1].
func majorOf(format *jsontree.Node) *jsontree.Node {
	if len(format.Items) > 0 {
		return format.Items[0]
	}
	return format
}
