package datapack

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"hzsh/worldgen/mod"
)

// This file chooses the subprojects of a Gradle project that make one jar.

// wordsOf splits the name of a folder such as tin-common or 1.21.1-fabric.
func wordsOf(dir string) []string {
	return strings.FieldsFunc(strings.ToLower(dir), func(r rune) bool { return r == '-' || r == '_' })
}

// loaderIn returns the loader that a folder's name has, if any.
func loaderIn(dir string) mod.Loader {
	for _, word := range wordsOf(dir) {
		if loader, err := mod.ParseLoader(word); err == nil {
			return loader
		}
	}
	return mod.NoLoader
}

var versionInName = regexp.MustCompile(`\d+(\.\d+)+`)

// gameVersion returns the version that the project is built for, or "", and what says so.
func (p *project) gameVersion() (version, source string) {
	version = p.properties.GameVersion()
	if _, err := mod.ParseVersion(version); err != nil && p.version != "" {
		return p.version, "folder under " + versionsFolder
	}
	return version, propertiesFile
}

// chooseVersion takes the named one of the folders under versions/, or else that for the
// newest game, among those for the wanted loader.
func (p *project) chooseVersion(wanted mod.Loader) {
	_, dirs, _ := p.root.Children(versionsFolder)
	if len(dirs) == 0 {
		return
	}
	candidates := slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return loaderIn(dir) != wanted })
	if wanted == mod.NoLoader || len(candidates) == 0 {
		candidates = dirs
	}
	versionOf := func(dir string) mod.Version {
		v, _ := mod.ParseVersion(versionInName.FindString(dir)) // a name without one sorts first
		return v
	}
	chosen := slices.MaxFunc(candidates, func(a, b string) int { return versionOf(a).Compare(versionOf(b)) })
	if path.Dir(p.named) == versionsFolder {
		chosen = path.Base(p.named)
	}
	p.version = versionInName.FindString(chosen)
	p.loader = loaderIn(chosen)
	p.parts = append(p.parts, path.Join(versionsFolder, chosen))
	for _, dir := range dirs {
		if dir != chosen {
			p.leaveOut(path.Join(versionsFolder, dir), "it is for another version; name that folder to read it")
		}
	}
}

func (p *project) leaveOut(dir, reason string) {
	p.others = append(p.others, Omission{p.root.Describe(dir), reason})
}

// chooseSubprojects takes the shared ones, and one loader's.
func (p *project) chooseSubprojects(loader mod.Loader) error {
	var shared, own []string
	for _, dir := range subprojects(p.root) {
		if slices.ContainsFunc(wordsOf(dir), func(word string) bool { return slices.Contains(sharedSubprojects, word) }) {
			shared = append(shared, dir)
		} else {
			own = append(own, dir)
		}
	}
	chosen := p.named
	if !slices.Contains(own, p.named) {
		chosen = p.subprojectFor(own, loader)
	}
	if chosen == "" && len(shared) == 0 && !hasAny(p.root, resourceFolders) {
		return fmt.Errorf("%s: holds several projects (%s); name one", p.root.Describe("."), strings.Join(own, ", "))
	}
	for _, dir := range own {
		if dir == chosen {
			p.parts = append(p.parts, dir)
		} else {
			p.leaveOut(dir, "it builds another jar; name that folder to read it")
		}
	}
	p.parts = append(p.parts, shared...)
	return nil
}

// subprojectFor returns the subproject that builds the loader's jar, or any loader's, or "".
func (p *project) subprojectFor(dirs []string, wanted mod.Loader) string {
	for _, loader := range append([]mod.Loader{wanted}, mod.Loaders...) {
		for _, dir := range dirs {
			if loader != mod.NoLoader && loaderIn(dir) == loader {
				return dir
			}
		}
	}
	if len(dirs) == 1 && !hasAny(p.root, resourceFolders) {
		return dirs[0]
	}
	return ""
}
