package datapack

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack/internal/archive"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// This file reads what a mod says of itself, and chooses the loader of a stack.

func isMod(files *archive.Archive) bool {
	return files.Has("META-INF") || hasAny(files, mod.ManifestPaths)
}

// readManifests puts that of the wanted loader first.
func (p *Pack) readManifests(wanted mod.Loader) error {
	for _, at := range mod.ManifestPaths {
		data, err := p.ReadFile(at)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		manifest, err := mod.ParseManifest(at, p.Describe(at), mod.Blank(data))
		if err != nil {
			p.refuse(unreadable(p.Name, err))
		}
		if manifest.RangeError != nil {
			message := fmt.Sprintf("%s: the game's versions cannot be read: %v", at, manifest.RangeError)
			p.warn(&codec.Problem{Code: codec.InvalidValue, Message: message})
		}
		if manifest.Loader == wanted {
			p.Manifests = slices.Insert(p.Manifests, 0, manifest)
		} else {
			p.Manifests = append(p.Manifests, manifest)
		}
	}
	return nil
}

// hasFolder reports whether any namespace of the pack has one of the folders.
func (p *Pack) hasFolder(folders ...string) bool {
	_, namespaces, _ := p.files.Children("data") // indexing reports one that cannot be listed
	for _, namespace := range namespaces {
		for _, folder := range folders {
			if p.files.Has(path.Join("data", namespace, folder)) {
				return true
			}
		}
	}
	return false
}

// loaders returns those that the pack is written for: by its manifests, or else by the
// files and the keys in it that only a loader reads.
func (p *Pack) loaders() []mod.Loader {
	if p.project != nil && p.project.loader != mod.NoLoader {
		return []mod.Loader{p.project.loader}
	}
	var loaders []mod.Loader
	for _, manifest := range p.Manifests {
		loaders = append(loaders, manifest.LoaderAt(p.Format))
	}
	if len(loaders) == 0 && !p.Vanilla {
		if p.hasFolder(mod.NeoForgeModifiers) || p.Meta.Get(mod.NeoForgeOverlays) != nil {
			loaders = append(loaders, mod.NeoForge)
		}
		if p.hasFolder(mod.ForgeModifiers) {
			loaders = append(loaders, mod.Forge)
		}
		if p.Meta.Get(mod.FabricOverlays) != nil {
			loaders = append(loaders, mod.Fabric)
		}
	}
	if p.Format == upgrade.Oldest && slices.Contains(loaders, mod.Forge) {
		// NeoForge for 1.20.1 is Forge in all but name.
		loaders = slices.DeleteFunc(loaders, func(l mod.Loader) bool { return l == mod.NeoForge })
	}
	return loaders
}

// chooseLoader returns the loader that runs the most mods, and among those suits the most data packs.
func chooseLoader(packs []*Pack) mod.Loader {
	votes := map[mod.Loader]int{}
	for _, pack := range packs {
		weight := 1
		if len(pack.Manifests) > 0 {
			weight = len(packs)
		}
		own := pack.loaders()
		for _, loader := range mod.Loaders {
			if slices.ContainsFunc(own, loader.Runs) {
				votes[loader] += weight
			}
		}
	}
	best := mod.NoLoader
	for _, loader := range mod.Loaders {
		if votes[loader] > votes[best] {
			best = loader
		}
	}
	return best
}

// checkLoader warns of a mod that the stack's loader would not load, or whose data it would not.
func (p *Pack) checkLoader(loader mod.Loader) {
	isFor := func(m *mod.Manifest) bool { return loader.Runs(m.Loader) || loader == m.LoaderAt(p.Format) }
	switch {
	case len(p.Manifests) == 0:
	case !slices.ContainsFunc(p.Manifests, isFor):
		message := fmt.Sprintf("this mod is for %v, and the packs are read as %v would", p.Manifests[0].Loader, loader)
		p.warn(&codec.Problem{Code: codec.InvalidValue, Message: message})
	case loader == mod.Forge && !p.files.Has(metaFile):
		p.warn(&codec.Problem{Code: IgnoredFolder, Message: "there is no " + metaFile + ", so Forge does not load this mod's data",
			Fix: "add one beside META-INF"})
	}
}

// modsOf lists the mods that are sure to be there: those among the packs, and those that they require.
func modsOf(packs []*Pack) (ids []string) {
	for _, pack := range packs {
		for _, manifest := range pack.Manifests {
			ids = slices.Concat(ids, manifest.IDs, manifest.Requires)
		}
	}
	return ids
}

// Loader returns the mod loader whose rules the stack follows, which may be none.
func (s *Stack) Loader() mod.Loader { return s.loader }

// environment returns what the load conditions of a pack can see.
func (s *Stack) environment(pack *Pack) mod.Environment {
	return mod.Environment{Loader: s.loader, Format: pack.Format, Mods: s.mods}
}

// HasMod reports whether some mod's code is sure to be there to define things in a
// namespace: it is a loaded or required mod's id, or a loaded mod has files in it.
func (s *Stack) HasMod(namespace string) bool {
	if (mod.Environment{Loader: s.loader, Mods: s.mods}).HasMod(namespace) {
		return true
	}
	return slices.ContainsFunc(s.packs, func(p *Pack) bool { return p.Mod && p.files.Has("data/"+namespace) })
}

// LacksRequiredMod reports whether the packs count on a mod that is not among them: a loaded
// mod requires it, or the conditions of an overlay that was switched on by hand name it.
func (s *Stack) LacksRequiredMod(id string) bool {
	isAssumed := slices.ContainsFunc(s.packs, func(p *Pack) bool { return slices.Contains(p.assumed, id) })
	isLoaded := slices.ContainsFunc(s.packs, func(p *Pack) bool { return p.IsMod(id) })
	return id != resource.Minecraft && !isLoaded && (isAssumed || slices.Contains(s.mods, id))
}

// IsMod reports whether the pack's manifests give it an id.
func (p *Pack) IsMod(id string) bool {
	return slices.ContainsFunc(p.Manifests, func(m *mod.Manifest) bool { return slices.Contains(m.IDs, id) })
}

// HasNamespace reports whether any pack has files in a namespace, other than tags.
func (s *Stack) HasNamespace(namespace string) bool { return s.defining[namespace] }

// Modded reports whether the packs are meant for a game with a mod loader.
func (s *Stack) Modded() bool {
	return s.loader != mod.NoLoader || slices.ContainsFunc(s.packs, func(p *Pack) bool { return p.Mod }) ||
		len(s.files[mod.LithostitchedModifiers]) > 0
}
