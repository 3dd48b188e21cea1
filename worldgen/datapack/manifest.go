package datapack

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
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
	return files.Has("META-INF") || slices.ContainsFunc(mod.ManifestPaths, files.Has)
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
		if p.project == nil {
			data = mod.Properties{}.Fill(data) // it may have been copied out of a project
		}
		manifest, err := mod.ParseManifest(at, p.Describe(at), data)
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

// modRelease finds the version that a mod is built for. Its pack.mcmeta is no
// guide: loaders do not hold a mod to it, so it is often years out of date.
func (p *Pack) modRelease() (release upgrade.Release, found bool, err error) {
	text, source := "", propertiesFile
	if p.project != nil {
		text = p.project.properties.GameVersion()
	} else {
		source = mod.JarManifest
		data, _ := p.ReadFile(source) // it is optional
		text = mod.BuiltFor(data)
	}
	version, err := mod.ParseVersion(text)
	if err == nil {
		release, known := mod.ReleaseOf(version)
		if !known {
			message := fmt.Sprintf("%s names %s, want %s or later; the mod is read as one for that", source, text, release.Name)
			p.warn(&codec.Problem{Code: codec.InvalidValue, Message: message})
		}
		p.Release, p.ReleaseFrom = release.Name, source
		return release, true, nil
	}
	if text != "" {
		message := fmt.Sprintf("%s: %v; the mod's version is taken from its other files", source, err)
		p.warn(&codec.Problem{Code: codec.InvalidValue, Message: message})
	}
	for _, manifest := range p.Manifests {
		if releases := manifest.Releases(); len(releases) > 0 {
			release, err = p.oldestFitting(releases)
			p.Release, p.ReleaseFrom = release.Name, manifest.Path
			return release, true, err
		}
	}
	return release, false, nil
}

// oldestFitting returns the lower end of a mod's range, unless the mod's files show that
// its author forgot to raise that. Then it returns the first release that can read them.
func (p *Pack) oldestFitting(releases []upgrade.Release) (upgrade.Release, error) {
	evidence, err := p.gatherEvidence()
	if err != nil {
		return releases[0], err
	}
	earliest := evidence.WrittenFor(upgrade.Oldest, true)
	if p.hasFolder("tags/block", Templates) && !p.hasFolder("tags/blocks", "structures") {
		earliest = max(earliest, upgrade.FormatOf("1.21"))
	}
	i := slices.IndexFunc(releases, func(r upgrade.Release) bool { return r.Format >= earliest })
	return releases[max(i, 0)], nil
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
	var loaders []mod.Loader
	for _, manifest := range p.Manifests {
		loaders = append(loaders, manifest.Loader)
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
	switch {
	case len(p.Manifests) == 0:
	case !slices.ContainsFunc(p.loaders(), loader.Runs):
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

// awaits reports whether a namespace may be that of a mod which the packs count on, and which is
// not among them. An overlay that is switched on by hand may be for any mod.
func (s *Stack) awaits(namespace string) bool {
	isLoaded := slices.ContainsFunc(s.packs, func(p *Pack) bool { return p.IsMod(namespace) })
	if namespace == resource.Minecraft || isLoaded || s.defining[namespace] {
		return false
	}
	return slices.Contains(s.mods, namespace) || slices.Contains(slices.Collect(maps.Values(s.decided)), true)
}

// IsMod reports whether the pack's manifests give it an id.
func (p *Pack) IsMod(id string) bool {
	return slices.ContainsFunc(p.Manifests, func(m *mod.Manifest) bool { return slices.Contains(m.IDs, id) })
}

// HasNamespace reports whether any pack has files in a namespace, other than tags.
func (s *Stack) HasNamespace(namespace string) bool { return s.defining[namespace] }

// Modded reports whether the packs are meant for a game with a mod loader.
func (s *Stack) Modded() bool {
	return s.loader != mod.NoLoader || slices.ContainsFunc(s.packs, func(p *Pack) bool { return p.Mod })
}
