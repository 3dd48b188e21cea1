package datapack

import (
	"bytes"
	"cmp"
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

// rarerFolders count too, if they have a data folder.
var rarerFolders = []string{"src/generated", "src/datagen/generated", "generated"}

var (
	buildScripts    = []string{"build.gradle", "build.gradle.kts"}
	settingsScripts = []string{"settings.gradle", "settings.gradle.kts"}
)

// sharedSubprojects are words in the names of the subprojects that go into every loader's jar.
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
	named      string     // the subproject that the user named, or ""
	parts      []string   // the subprojects, with "." for the top, the most particular first
	version    string     // that the name of the folder under versions/ has, or ""
	loader     mod.Loader // that it has, if any
	others     []Omission
	properties mod.Properties
}

// openProject takes the subproject that the user named, or "".
func openProject(root *archive.Archive, named string, loader mod.Loader) (*Pack, error) {
	p := &project{root: root, named: named, properties: mod.Properties{}}
	p.chooseVersion(loader)
	if err := p.chooseSubprojects(cmp.Or(p.loader, loader)); err != nil {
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

var lastCopyStays = regexp.MustCompile(`(?im)^[^/*\n]*duplicatesStrategy\b[^/\n]*\b(include|warn)\b`)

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
		for _, folder := range rarerFolders {
			if dir := path.Join(part, folder); p.root.Has(dir + "/data") {
				folders = append(folders, p.root.Sub(dir))
			}
		}
		p.leaveOutOtherSources(part)
		for _, script := range buildScripts {
			scripts = append(scripts, p.read(path.Join(part, script))...)
		}
	}
	if lastCopyStays.Match(scripts) {
		slices.Reverse(folders)
	}
	return folders
}

// leaveOutOtherSources names the data of a subproject's other source sets, such as its tests.
func (p *project) leaveOutOtherSources(part string) {
	_, sets, _ := p.root.Children(path.Join(part, "src"))
	for _, set := range sets {
		for _, kind := range []string{"resources", "generated"} {
			folder := path.Join("src", set, kind)
			isRead := slices.Contains(resourceFolders, folder) || slices.Contains(rarerFolders, folder)
			if !isRead && p.root.Has(path.Join(part, folder, "data")) {
				p.leaveOut(path.Join(part, folder), "only the build script can tell whether it goes into the jar")
			}
		}
	}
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

// folderForNew returns where a new file should go: the folder of written resources
// that has the most of its path already.
func (p *project) folderForNew(name string) string {
	for prefix := name; ; prefix = path.Dir(prefix) {
		for _, part := range p.parts {
			folder := path.Join(part, resourceFolders[0])
			if p.root.Has(path.Join(folder, prefix)) {
				return folder
			}
		}
		if prefix == "." {
			return resourceFolders[0]
		}
	}
}
