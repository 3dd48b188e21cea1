package datapack

import (
	"path"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// This file works out which of a pack's declared versions read each of its files.

func (f *File) declared() upgrade.Declared {
	return upgrade.Declared{
		First: f.FirstFormat(), Last: f.Pack.Format, Guessed: f.Pack.Inferred, Mod: f.Pack.Mod,
		Experiments: len(f.Pack.Meta.Get("features").Get("enabled").Children()) > 0,
	}
}

// FirstFormat returns the lowest of the pack's declared formats whose game reads the
// file: it looks in the file's folder, and no overlay has another file in its place.
func (f *File) FirstFormat() upgrade.Format {
	pack := f.Pack
	lowest := pack.lowestDeclared()
	if lowest == pack.Format {
		return pack.Format
	}
	inLayer := f.pathInLayer()
	layer := path.Clean(strings.TrimSuffix(f.Path, inLayer))
	entries := pack.overlayEntries()
	own := slices.IndexFunc(entries, func(entry *jsontree.Node) bool { return entry.Get("directory").Text == layer })
	if own < 0 && layer != "." {
		return pack.Format // a mod loader's overlay, whose conditions may ask for any version
	}
	rivals := slices.DeleteFunc(slices.Clone(entries[own+1:]), func(entry *jsontree.Node) bool {
		directory := entry.Get("directory").Text
		return directory == layer || !pack.files.Has(path.Join(directory, inLayer))
	})
	for format := lowest; format < pack.Format; format++ {
		applies := func(entry *jsontree.Node) bool {
			formats, ok := rangeOf(entry, "formats")
			return ok && formats.has(int(format))
		}
		isLookedFor := upgrade.Folder(f.Registry, format) == f.folder
		if format.IsRelease() && isLookedFor && (own < 0 || applies(entries[own])) && !slices.ContainsFunc(rivals, applies) {
			return format
		}
	}
	return pack.Format
}

// lowestDeclared is Lowest, but it still goes by pack.mcmeta when a pack for
// several versions is read at just one of them.
func (p *Pack) lowestDeclared() upgrade.Format {
	declared, ok := rangeOf(p.Meta.Get("pack"), "supported_formats")
	if p.forced == 0 || p.Mod || !ok || !declared.has(int(p.forced)) {
		return p.Lowest
	}
	return max(upgrade.Format(declared.min.major), upgrade.Oldest)
}

// A Stranded folder is one that only some of a pack's declared versions read.
type Stranded struct {
	First  *File  // one of its files
	Folder string // under data/<namespace>/
	Other  string // the name that the other versions read, of which the pack has none
}

// Stranded lists the folders of templates and tags that lack their twin, in a pack for
// versions on both sides of 1.21, which renamed them.
func (p *Pack) Stranded() (stranded []Stranded) {
	layers := append([]string{"."}, p.overlayFolders(gameOverlays)...)
	for _, registry := range []string{Templates, TagsOf(Blocks), TagsOf(Fluids)} {
		folders := upgrade.Folders(registry, p.Lowest, p.Format)
		i := slices.IndexFunc(p.index, func(f *File) bool { return f.Registry == registry && within(f.Path, "data") })
		if len(folders) < 2 || i < 0 {
			continue
		}
		file := p.index[i]
		other := folders[1-slices.Index(folders, file.folder)]
		hasOther := func(layer string) bool { return p.files.Has(path.Join(layer, "data", file.namespace, other)) }
		if !slices.ContainsFunc(layers, hasOther) {
			stranded = append(stranded, Stranded{file, file.folder, other})
		}
	}
	return stranded
}
