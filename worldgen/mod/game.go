package mod

import (
	"regexp"
	"slices"

	"hzsh/worldgen/upgrade"
)

// ReleaseOf returns the release that reads the data of a version: the last that is not
// after it. A pre-release counts as its release. It reports false for a version
// before the first that hzsh knows, and returns that one.
func ReleaseOf(v Version) (upgrade.Release, bool) {
	v.early = false
	found, known := upgrade.Releases[0], false
	for _, release := range upgrade.Releases {
		if mustVersion(release.Name).Compare(v) <= 0 {
			found, known = release, true
		}
	}
	return found, known
}

// Releases returns the releases that the manifest accepts, oldest first. It returns none
// if its range has no lower end, since that says nothing of what the mod was built for.
func (m *Manifest) Releases() []upgrade.Release {
	if m.Game == nil || m.Game(Version{}) {
		return nil
	}
	var releases []upgrade.Release
	for _, release := range upgrade.Releases {
		if m.Game(mustVersion(release.Name)) {
			releases = append(releases, release)
		}
	}
	return releases
}

// PredatesReleases reports whether the manifest accepts only games that are older than any release that hzsh knows.
func (m *Manifest) PredatesReleases() bool {
	if m.Game == nil || slices.ContainsFunc(upgrade.Releases, func(r upgrade.Release) bool { return m.Game(mustVersion(r.Name)) }) {
		return false
	}
	const mostPatches = 6
	for minor := range 20 {
		for patch := range mostPatches {
			if m.Game(Version{parts: []int{1, minor, patch}}) {
				return true
			}
		}
	}
	return false
}

// JarManifest is the path of the manifest that any jar has.
const JarManifest = "META-INF/MANIFEST.MF"

var builtFor = regexp.MustCompile(`(?m)^Fabric-Minecraft-Version: *(\S+)`)

// BuiltFor returns the version of the game that Fabric's build tool has written into
// a JarManifest, or "".
func BuiltFor(jarManifest []byte) string {
	if match := builtFor.FindSubmatch(jarManifest); match != nil {
		return string(match[1])
	}
	return ""
}

// RebuiltFor returns a JarManifest with another version in that place.
func RebuiltFor(jarManifest []byte, version string) []byte {
	return builtFor.ReplaceAllLiteral(jarManifest, []byte("Fabric-Minecraft-Version: "+version))
}
