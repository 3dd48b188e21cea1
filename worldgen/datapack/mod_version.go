package datapack

import (
	"fmt"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// This file finds the version that a mod is built for. Its pack.mcmeta is no guide on
// its own: loaders do not hold a mod to it, so it is often years out of date.

// modFormats takes the formats that pack.mcmeta declares, which may be the zero range. It
// reports false if the mod's other files do not tell.
func (p *Pack) modFormats(meta formatRange) (formatRange, bool, error) {
	text, source := p.builtFor()
	version, err := mod.ParseVersion(text)
	if err == nil {
		release, known := mod.ReleaseOf(version)
		if !known {
			p.warnOfAge(source)
		}
		return p.pin(release, source), true, nil
	}
	if text != "" {
		message := fmt.Sprintf("%s: %v; the mod's version is taken from its other files", source, err)
		p.warn(&codec.Problem{Code: codec.InvalidValue, Message: message})
	}
	for _, manifest := range p.Manifests {
		if manifest.PredatesReleases() {
			p.warnOfAge(manifest.Path)
			return p.pin(upgrade.Releases[0], manifest.Path), true, nil
		}
		releases := manifest.Releases()
		if len(releases) == 0 {
			continue
		}
		if shared, ok := p.formatsOfWrappedPack(meta, releases); ok {
			return shared, true, nil
		}
		release, err := p.oldestFitting(releases, upgrade.Format(meta.max.major))
		return p.pin(release, manifest.Path), true, err
	}
	return meta, false, nil
}

// builtFor returns the version that the build names, or "", and the file that it is in.
func (p *Pack) builtFor() (version, source string) {
	if p.project != nil {
		return p.project.gameVersion()
	}
	data, _ := p.ReadFile(mod.JarManifest) // it is optional
	return mod.BuiltFor(data), mod.JarManifest
}

func (p *Pack) pin(release upgrade.Release, source string) formatRange {
	p.Release = release.Name
	p.ReleaseFrom = source
	return majors(int(release.Format), int(release.Format))
}

func (p *Pack) warnOfAge(source string) {
	oldest := upgrade.Releases[0].Name
	message := fmt.Sprintf("%s names a game before %s, the first that hzsh knows; the mod is read as one for that", source, oldest)
	p.warn(&codec.Problem{Code: codec.InvalidValue, Message: message})
}

// formatsOfWrappedPack is for a data pack with overlays that has been given a manifest. It is
// meant for all the versions that both its manifest and its pack.mcmeta name.
func (p *Pack) formatsOfWrappedPack(meta formatRange, releases []upgrade.Release) (formatRange, bool) {
	lowest := max(meta.min.major, int(releases[0].Format))
	highest := meta.max.major
	if last := releases[len(releases)-1].Format; last < upgrade.Current {
		highest = min(highest, int(last))
	}
	return majors(lowest, highest), p.Meta.Get(gameOverlays) != nil && lowest < highest
}

// oldestFitting returns the lower end of a mod's range, unless the mod's files show that
// its author forgot to raise that. Then it returns the first release that can read them.
func (p *Pack) oldestFitting(releases []upgrade.Release, metaFormat upgrade.Format) (upgrade.Release, error) {
	evidence, err := p.gatherEvidence()
	if err != nil {
		return releases[0], err
	}
	earliest := evidence.WrittenFor(upgrade.Oldest, true)
	if p.hasFolder("tags/block", Templates) && !p.hasFolder("tags/blocks", "structures") {
		earliest = max(earliest, upgrade.FormatOf("1.21"))
	}
	// A newer id alone may be one that the mod's code brings to an older game.
	if metaFormat > releases[0].Format && metaFormat <= upgrade.Current && p.namesIDsAfter(releases[0].Format) {
		earliest = max(earliest, metaFormat)
	}
	i := slices.IndexFunc(releases, func(r upgrade.Release) bool { return r.Format >= earliest })
	return releases[max(i, 0)], nil
}

// namesIDsAfter reports whether the pack's worldgen names a block, a biome or a feature that came after a format.
func (p *Pack) namesIDsAfter(format upgrade.Format) bool {
	folders := append([]string{"worldgen", TagsOf(Blocks), TagsOf(Biomes)}, mod.ModifierFolders...)
	files, _ := p.scan(".", folders) // gatherEvidence has listed them
	for _, file := range files {
		data, _ := p.ReadFile(file.Path) // one that cannot be read is reported when something asks for it
		root, _ := jsontree.ParseLenient(file.Path, data)
		for n := range root.All() {
			isNewer := func(registry string) bool { return upgrade.Arrival(registry, n.Text) > format }
			if resource.InGame(n.Text) && slices.ContainsFunc([]string{Blocks, Biomes, PlacedFeatures}, isNewer) {
				return true
			}
		}
	}
	return false
}

// oldestForManifests returns the first format whose loaders read any of the mod's manifests.
func (p *Pack) oldestForManifests() upgrade.Format {
	if len(p.Manifests) == 1 && p.Manifests[0].LoaderAt(upgrade.Oldest) == mod.NeoForge {
		return upgrade.FormatOf("1.20.5")
	}
	return upgrade.Oldest
}
