package datapack

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hzsh/worldgen/datapack/internal/archive"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/mod"
)

// This file reads a mod's Gradle project as the jar that it would build.

const propertiesFile = "gradle.properties"

// resourceFolders are those that a build copies into the jar, the written before the generated.
var resourceFolders = []string{"src/main/resources", "src/main/templates", "src/generated/resources", "src/main/generated"}

var (
	buildScripts    = []string{"build.gradle", "build.gradle.kts"}
	settingsScripts = []string{"settings.gradle", "settings.gradle.kts"}
)

// sharedSubprojects are the names of the subprojects that go into every loader's jar.
var sharedSubprojects = []string{"common", "xplat", "shared"}

// versionsFolder holds a subproject for each version of the game.
const versionsFolder = "versions"

func hasAny(files *archive.Archive, names []string) bool {
	return slices.ContainsFunc(names, files.Has)
}

func hasGradleFile(files *archive.Archive) bool {
	return files.Has(propertiesFile) || hasAny(files, buildScripts) || hasAny(files, settingsScripts)
}

func isProject(files *archive.Archive) bool {
	if files.Has(metaFile) {
		return false
	}
	return hasAny(files, resourceFolders) || hasGradleFile(files) && len(subprojects(files)) > 0
}

// subprojects lists the folders at the top of a project that have resources of their own.
func subprojects(root *archive.Archive) []string {
	_, dirs, _ := root.Children(".") // a folder that cannot be listed has none
	return slices.DeleteFunc(dirs, func(dir string) bool { return !hasAny(root.Sub(dir), resourceFolders) })
}

// enclosingProject is for a path that leads into a project: to a folder of resources, a
// subproject or one version's folder. It returns the path of the project's top, and the
// subproject within that. For any other path it returns the path itself.
func enclosingProject(host hostfs.FS, at string) (top, subproject string) {
	has := func(dir string, names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			_, err := host.Stat(filepath.Join(dir, name))
			return err == nil
		})
	}
	for _, folder := range resourceFolders {
		above := filepath.Join(at, "..", "..", "..")
		isFolder := strings.HasSuffix(filepath.ToSlash(host.Abs(at)), "/"+folder)
		if isFolder && (has(above, propertiesFile) || has(above, buildScripts...)) {
			at = above
			break
		}
	}
	name, parent := filepath.Base(host.Abs(at)), filepath.Join(at, "..")
	switch {
	case has(at, metaFile) || has(at, settingsScripts...):
	case has(at, resourceFolders...) && has(parent, settingsScripts...):
		return parent, name
	case filepath.Base(host.Abs(parent)) == versionsFolder && has(filepath.Join(parent, ".."), settingsScripts...):
		return filepath.Join(parent, ".."), path.Join(versionsFolder, name)
	}
	return at, ""
}

// A project is the parts of a Gradle project that make one jar.
type project struct {
	root       *archive.Archive
	named      string   // the subproject that the user named, or ""
	parts      []string // the subprojects, with "." for the top, the most particular first
	others     []Omission
	properties mod.Properties
}

// openProject takes the subproject that the user named, or "".
func openProject(root *archive.Archive, named string, loader mod.Loader) (*Pack, error) {
	p := &project{root: root, named: named, properties: mod.Properties{}}
	p.chooseVersion()
	if err := p.chooseSubprojects(loader); err != nil {
		return nil, err
	}
	p.parts = append(p.parts, ".")
	p.properties.ReadCatalog(p.read("gradle/libs.versions.toml"))
	for _, part := range slices.Backward(p.parts) {
		p.properties.Read(p.read(path.Join(part, propertiesFile)))
	}
	folders := p.folders()
	pack := &Pack{Name: root.Describe("."), project: p, omitted: p.others}
	pack.files = archive.Merge(pack.Name, folders, append([]string{metaFile}, mod.ManifestPaths...), p.properties.Fill)
	return pack, p.checkDuplicates(pack, folders)
}

// read returns nil for a file that is not there. Each of those that it is for is optional.
func (p *project) read(name string) []byte {
	data, _ := p.root.Read(name, maxFileSize)
	return data
}

// chooseVersion takes the named one of the folders under versions/, or else that for the newest game.
func (p *project) chooseVersion() {
	_, dirs, _ := p.root.Children(versionsFolder)
	versionOf := func(dir string) mod.Version {
		v, _ := mod.ParseVersion(strings.TrimLeft(dir, "abcdefghijklmnopqrstuvwxyz-_")) // as in 1.21.1-fabric or mc1.21.1
		return v
	}
	if len(dirs) == 0 {
		return
	}
	chosen := slices.MaxFunc(dirs, func(a, b string) int { return versionOf(a).Compare(versionOf(b)) })
	if path.Dir(p.named) == versionsFolder {
		chosen = path.Base(p.named)
	}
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
		if slices.Contains(sharedSubprojects, strings.ToLower(dir)) {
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
			if loader != mod.NoLoader && strings.EqualFold(dir, loader.ID()) {
				return dir
			}
		}
	}
	if len(dirs) == 1 && !hasAny(p.root, resourceFolders) {
		return dirs[0]
	}
	return ""
}

var lastCopyStays = regexp.MustCompile(`(?i)duplicatesStrategy\b.*\b(include|warn)\b`)

// folders returns the folders of resources, with the one whose files win first.
func (p *project) folders() []*archive.Archive {
	var folders []*archive.Archive
	var scripts []byte
	for _, part := range p.parts {
		for _, folder := range resourceFolders {
			if dir := path.Join(part, folder); p.root.Has(dir) {
				folders = append(folders, p.root.Sub(dir))
			}
		}
		for _, script := range buildScripts {
			scripts = append(scripts, p.read(path.Join(part, script))...)
		}
	}
	if lastCopyStays.Match(scripts) {
		slices.Reverse(folders)
	}
	return folders
}

// checkDuplicates finds the data files that two folders hold with different contents.
// Not even tags are merged: the jar keeps one, if the build does not fail.
func (p *project) checkDuplicates(pack *Pack, folders []*archive.Archive) error {
	first := map[string]*archive.Archive{}
	for _, folder := range folders {
		names, err := folder.Walk("data", isWorldgenFolder)
		if err != nil {
			return err
		}
		for _, name := range names {
			winner := first[name]
			if winner == nil {
				first[name] = folder
				continue
			}
			kept, _ := winner.Read(name, maxFileSize) // one that cannot be read is reported when it is used
			lost, _ := folder.Read(name, maxFileSize)
			if !bytes.Equal(kept, lost) {
				pack.Duplicates = append(pack.Duplicates, Omission{folder.Describe(name), "the jar takes " + winner.Describe(name)})
			}
		}
	}
	return nil
}

// isWorldgenFolder reports whether a folder under data can lead to a file that hzsh reads.
func isWorldgenFolder(dir string) bool {
	names := strings.Split(dir, "/")
	if len(names) != 3 {
		return !archive.Hidden(path.Base(dir))
	}
	return slices.ContainsFunc(registries, func(registry string) bool { return within(registry, names[2]) })
}
