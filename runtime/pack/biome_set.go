package pack

import (
	"fmt"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// biomeSet completes some ids and #tags of biomes, which must exist. Tags stay tags.
// A loader's tag is taken on trust.
func (b *Builder) biomeSet(names []string) ([]string, error) {
	var set []string
	for _, name := range names {
		value, err := b.tagValue(datapack.Biomes, name)
		if tag, isTag := strings.CutPrefix(value, "#"); isTag && err == nil && !mod.IsLoaderID(tag) {
			_, err = b.Tag(datapack.Biomes, tag)
		}
		if err != nil {
			return nil, err
		}
		set = append(set, value)
	}
	return resource.Distinct(set), nil
}

// checkTagsKnown is for a set that must be expanded, and so can take no tag on trust.
func (b *Builder) checkTagsKnown(set []string) error {
	for _, value := range set {
		if tag, isTag := strings.CutPrefix(value, "#"); isTag {
			if _, err := b.Tag(datapack.Biomes, tag); err != nil {
				return err
			}
		}
	}
	return nil
}

// expand returns the biomes of a set, as the editor's version has them.
// Of a loader's tag it gives those that the packs name.
func (e *biomeEditor) expand(set []string) ([]string, error) {
	if err := e.checkVersionHas(set); err != nil {
		return nil, err
	}
	var biomes []string
	for _, value := range set {
		tag, isTag := strings.CutPrefix(value, "#")
		if !isTag {
			biomes = append(biomes, value)
			continue
		}
		members, err := e.members(tag)
		if err != nil && !mod.IsLoaderID(tag) {
			return nil, err
		}
		for _, member := range members {
			if upgrade.Arrival(datapack.Biomes, member) <= e.format {
				biomes = append(biomes, member)
			}
		}
	}
	return resource.Distinct(biomes), nil
}

// checkVersionHas refuses any of the game's biomes and biome tags that came after the editor's version.
func (e *biomeEditor) checkVersionHas(set []string) error {
	for _, value := range set {
		registry := datapack.Biomes
		id, isTag := strings.CutPrefix(value, "#")
		if isTag {
			registry = datapack.TagsOf(registry)
		}
		if since := upgrade.Arrival(registry, id); since > e.format {
			return fmt.Errorf("the %s %s is new in %s", datapack.Noun(registry), value, since.Version())
		}
	}
	return nil
}
