package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
)

// A KeptPack is a copy of a pack. A world file keeps one of each pack that its world is under.
type KeptPack struct {
	datapack.Draft
	Origin string // the absolute path of the pack that was copied; "" if a script built it
}

// WithoutCopiesOf returns o less the kept copies of the packs at some paths.
func (o Options) WithoutCopiesOf(paths ...string) Options {
	host := hostfs.OrDisk(o.Host)
	o.Kept = slices.DeleteFunc(slices.Clone(o.Kept), func(kept KeptPack) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return kept.cameFrom(host, path) })
	})
	return o
}

// cameFrom reports whether k is a copy of the pack at a path. That may also be
// the path of a save, or of its folder of packs.
func (k KeptPack) cameFrom(host hostfs.FS, path string) bool {
	resolved := host.Resolve(path)
	if k.Origin == resolved {
		return true
	}
	rest, inside := strings.CutPrefix(k.Origin, resolved+string(filepath.Separator))
	return inside && (filepath.Base(path) == "datapacks" || filepath.Dir(rest) == "datapacks")
}

// keptDrafts leaves out the copy of a pack that is loaded itself, so that an
// author who names the pack gets it as it is now.
func (o Options) keptDrafts() (drafts []datapack.Draft) {
	for _, kept := range o.WithoutCopiesOf(o.Packs...).Kept {
		builtAgain := kept.Origin == "" && o.hasDraft(filepath.Base(kept.Name))
		if !builtAgain {
			drafts = append(drafts, kept.Draft)
		}
	}
	return drafts
}

func (o Options) hasDraft(name string) bool {
	return slices.ContainsFunc(o.Drafts, func(d datapack.Draft) bool { return d.Name == name })
}

// OriginOf returns the absolute path that a loaded pack first came from, or "" if a script built it.
func (ws *Workspace) OriginOf(pack *datapack.Pack) string {
	for _, kept := range ws.options.Kept {
		if kept.Name == pack.Name {
			return kept.Origin
		}
	}
	if ws.options.hasDraft(pack.Name) {
		return ""
	}
	return ws.Host().Resolve(pack.Name)
}
