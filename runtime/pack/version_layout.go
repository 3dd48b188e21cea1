package pack

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// This file makes one pack out of its editions for several versions.

// An edition is the files of a pack for one format, but for pack.mcmeta.
type edition struct {
	format upgrade.Format
	files  map[string]editionFile // by path
}

// An editionFile is one file of an edition.
type editionFile struct {
	registry string // "" if hzsh does not read it
	from     string // the path in the old pack that it is made from, if any
	json     *jsontree.Node
	data     []byte // if it is not JSON. With neither, it is a copy.
	verbatim bool   // it is a copy, although it is JSON
}

func newEdition(format upgrade.Format) edition { return edition{format, map[string]editionFile{}} }

// pathOf returns where the edition's game looks for a resource.
func (e edition) pathOf(registry, id, extension string) string {
	return resource.Split(id).File(upgrade.Folder(registry, e.format), extension)
}

// add puts a converted file in its place. Two files for one tag become one.
func (e edition) add(r upgrade.Resource, from string) {
	if r.Root == nil {
		return
	}
	name := e.pathOf(r.Registry, r.ID, ".json")
	if earlier := e.files[name]; earlier.json != nil && isTagRegistry(r.Registry) {
		r.Root = extendTag(earlier.json, r.Root)
		from = cmp.Or(earlier.from, from)
	}
	e.files[name] = editionFile{registry: r.Registry, from: from, json: r.Root}
}

func (f editionFile) isCopy() bool { return f.verbatim || f.json == nil && f.data == nil }

// bytes is nil for a copy.
func (f editionFile) bytes() []byte {
	if f.json != nil && !f.verbatim {
		return f.json.Marshal()
	}
	return f.data
}

func (f editionFile) equals(other editionFile) bool {
	if f.json != nil && other.json != nil {
		return jsontree.Equal(f.json, other.json)
	}
	return f.from == other.from && bytes.Equal(f.bytes(), other.bytes())
}

// An overlay holds the files for a range of formats.
type overlay struct{ first, last upgrade.Format }

// folder has no dots, which not every version allows.
func (o overlay) folder() string {
	name := "for_" + o.first.Version()
	if last := o.last.LastRelease(); last != o.first.Version() {
		name += "_to_" + last
	}
	return strings.ReplaceAll(name, ".", "_")
}

// layOut returns the files of a pack that has all the editions, by path, and its overlays. The oldest edition
// is the base, since 1.20 and 1.20.1 know no overlays. Each overlay holds only what differs from that.
func layOut(editions []edition) (map[string]editionFile, []overlay) {
	files := map[string]editionFile{}
	var overlays []overlay
	all := map[string]editionFile{}
	for _, e := range editions {
		maps.Copy(all, e.files)
	}
	for name, some := range all {
		runs := runsOf(name, some.registry, editions)
		base := runs[0]
		isAbsent := func(r run) bool { return !r.present }
		// An overlay can replace a file, but cannot take it away.
		inBase := base.first == editions[0].format && base.present &&
			(!slices.ContainsFunc(runs, isAbsent) || base.first == upgrade.Oldest)
		if inBase {
			files[name] = base.file
		}
		for _, r := range runs {
			if inBase && !r.present {
				r.file, r.present = standIn(some.registry)
			}
			if r.present && !(inBase && r.file.equals(base.file)) {
				files[path.Join(r.folder(), name)] = r.file
				overlays = append(overlays, r.overlay)
			}
		}
	}
	slices.SortFunc(overlays, func(a, b overlay) int { return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(a.last, b.last)) })
	return files, slices.Compact(overlays)
}

// A run is some formats in a row that have the same file at a path, or none.
type run struct {
	overlay
	file    editionFile
	present bool
}

// runsOf leaves out the editions whose game does not look in the file's folder.
func runsOf(name, registry string, editions []edition) (runs []run) {
	for _, e := range editions {
		file, present := e.files[name]
		folder := upgrade.Folder(registry, e.format)
		if parts := strings.SplitN(name, "/", 3); !present && registry != "" && !strings.HasPrefix(parts[2], folder+"/") {
			continue
		}
		if last := len(runs) - 1; last >= 0 && runs[last].present == present && runs[last].file.equals(file) {
			runs[last].last = e.format
		} else {
			runs = append(runs, run{overlay{e.format, e.format}, file, present})
		}
	}
	return runs
}

// standIn returns a file that does nothing, to cover one in the base that only older versions
// can load. It reports false for a registry that has no such file.
func standIn(registry string) (editionFile, bool) {
	nothing := jsontree.NewObject().Set("type", jsontree.NewString("minecraft:no_op")).Set("config", jsontree.NewObject())
	switch {
	case registry == datapack.Features: // since 26.3 they are in another folder
	case registry == datapack.PlacedFeatures:
		nothing = jsontree.NewObject().Set("feature", nothing).Set("placement", jsontree.NewArray())
	case isTagRegistry(registry):
		nothing = jsontree.NewObject().Set("values", jsontree.NewArray())
	default:
		return editionFile{}, false
	}
	return editionFile{registry: registry, json: nothing}, true
}
