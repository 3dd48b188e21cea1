package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/runtime/atomicfile"
	"hzsh/runtime/output"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/datapack"
)

// This file is the packs that come with a world: those in a save's folder, and
// the copies that a world file keeps.

// WithPacksOf returns o with the packs of the save or world file at path beneath
// its own. For anything else, that is o itself.
func (o Options) WithPacksOf(path string) Options {
	switch {
	case path == "" || worldfile.IsTemplate(path):
		return o
	case !worldfile.IsWorld(path):
		return o.withSave(path)
	}
	needs, err := worldfile.ReadNeeds(path)
	if err != nil {
		return o // opening the world meets the same error
	}
	if needs.Save != "" {
		return o.withSave(needs.Save)
	}
	others := slices.DeleteFunc(slices.Clone(o.Kept), func(old worldfile.KeptPack) bool {
		return slices.ContainsFunc(needs.Packs, func(kept worldfile.KeptPack) bool {
			return kept.Origin == old.Origin && filepath.Base(kept.Name) == filepath.Base(old.Name)
		})
	})
	o.Kept = slices.Concat(needs.Packs, others)
	return o
}

func (o Options) withSave(path string) Options {
	save := anvil.Enclosing(path)
	if save == "" {
		return o
	}
	folder := filepath.Join(save, "datapacks")
	loaded := func(pack string) bool { return slices.Contains([]string{save, folder}, atomicfile.Resolve(pack)) }
	if packs, _ := os.ReadDir(folder); len(packs) > 0 && !slices.ContainsFunc(o.Packs, loaded) {
		o.Packs = slices.Concat([]string{folder}, o.Packs)
	}
	return o
}

// WithoutCopiesOf returns o less a world file's copies of the packs at some paths.
func (o Options) WithoutCopiesOf(paths ...string) Options {
	o.Kept = slices.DeleteFunc(slices.Clone(o.Kept), func(kept worldfile.KeptPack) bool { return isCopy(kept, paths) })
	return o
}

// isCopy reports whether a kept pack came from one of the paths, which may be that of a save or of its folder of packs.
func isCopy(kept worldfile.KeptPack, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		resolved := atomicfile.Resolve(path)
		rest, inside := strings.CutPrefix(kept.Origin, resolved+string(filepath.Separator))
		return kept.Origin == resolved || inside && (filepath.Base(path) == "datapacks" || filepath.Dir(rest) == "datapacks")
	})
}

// keptDrafts leaves out the copy of a pack that is loaded itself, so that an
// author who names the pack gets it as it is now.
func (o Options) keptDrafts() (drafts []datapack.Draft) {
	for _, kept := range o.WithoutCopiesOf(o.Packs...).Kept {
		drafted := func(d datapack.Draft) bool { return kept.Origin == "" && d.Name == filepath.Base(kept.Name) }
		if !slices.ContainsFunc(o.Drafts, drafted) {
			drafts = append(drafts, kept.Draft)
		}
	}
	return drafts
}

// Save writes w as a world file, with a copy of each pack that is in use.
func (w *World) Save(ctx context.Context, to output.Target) error {
	registry, err := w.workspace.Registry()
	if err != nil {
		return err
	}
	var kept []worldfile.KeptPack
	for _, pack := range registry.Packs() {
		if pack.Vanilla {
			continue
		}
		draft, err := pack.Copy(func(err error) { registry.Warn(fmt.Errorf("%s has no copy of %w", to.Path, err)) })
		if err != nil {
			return fmt.Errorf("cannot keep a copy of the pack %s in %s: %w", pack.Name, to.Path, err)
		}
		kept = append(kept, worldfile.KeptPack{Draft: draft, Origin: w.workspace.options.originOf(pack)})
	}
	return worldfile.SaveWorld(ctx, to, w.Blocks(), kept)
}

// originOf returns the absolute path that a loaded pack first came from, or "" if a script built it.
func (o Options) originOf(pack *datapack.Pack) string {
	if i := slices.IndexFunc(o.Kept, func(kept worldfile.KeptPack) bool { return kept.Name == pack.Name }); i >= 0 {
		return o.Kept[i].Origin
	}
	if slices.ContainsFunc(o.Drafts, func(d datapack.Draft) bool { return d.Name == pack.Name }) {
		return ""
	}
	return atomicfile.Resolve(pack.Name)
}
