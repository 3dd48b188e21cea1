// Package vanilla finds the user's own copy of the game's data, which hzsh may
// not ship.
package vanilla

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"hzsh/worldgen/upgrade"
)

// Version is the release of the game whose data is looked for.
const Version = "26.3"

// An Origin is the rule that chose a Location.
type Origin string

// The origins, from the strongest to the weakest.
const (
	FromFlag        Origin = "--vanilla"
	FromEnvironment Origin = "HZSH_VANILLA"
	FromCache       Origin = "cache"
	FromLauncher    Origin = "launcher"
)

// A Location is where game data is, or could be.
type Location struct {
	Path   string // of a jar or a folder; "" for no game data
	Origin Origin // "" if nothing was chosen and nothing found
}

// Find picks the game data: the flag's value, else HZSH_VANILLA, else the first
// of the Candidates that exists. The value "none" turns game data off, and the name
// of a release stands for its jar. What was named and does not exist is an error;
// finding nothing is not.
func Find(host fs.StatFS, flag string) (Location, error) {
	for _, named := range []Location{{flag, FromFlag}, {os.Getenv(string(FromEnvironment)), FromEnvironment}} {
		switch named.Path {
		case "":
			continue
		case "none":
			return Location{Origin: named.Origin}, nil
		}
		if _, err := host.Stat(named.Path); !errors.Is(err, fs.ErrNotExist) {
			return named, nil
		}
		if _, err := upgrade.ParseRelease(named.Path); err != nil {
			return Location{}, fmt.Errorf("%s: %s does not exist; want a client jar, a server jar, a folder, a version or none",
				named.Origin, named.Path)
		}
		found := FindRelease(host, named.Path)
		if found.Path == "" {
			return Location{}, fmt.Errorf("%s: there is no game data of %s; run hzsh vanilla fetch %[2]s", named.Origin, named.Path)
		}
		return found, nil
	}
	return FindRelease(host, Version), nil
}

// FindRelease returns the first of a release's Candidates that exists, or the zero Location.
func FindRelease(host fs.StatFS, release string) Location {
	for _, candidate := range Candidates(release) {
		if info, err := host.Stat(candidate.Path); err == nil && info.Mode().IsRegular() {
			return candidate
		}
	}
	return Location{}
}

// Candidates returns the places where a release's jar is looked for.
func Candidates(release string) []Location {
	var candidates []Location
	if cached, err := CachePath(release); err == nil {
		candidates = append(candidates, Location{cached, FromCache})
	}
	for _, folder := range launcherFolders(runtime.GOOS, os.Getenv) {
		candidates = append(candidates, Location{filepath.Join(folder, "versions", release, release+".jar"), FromLauncher})
	}
	return candidates
}

// CachePath returns where hzsh keeps the jar of a release that it downloads.
func CachePath(release string) (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no folder for hzsh's cache: %w", err)
	}
	return filepath.Join(dir, "hzsh", release+".jar"), nil
}

// launcherFolders returns where the official launcher keeps the game on a system.
func launcherFolders(system string, getenv func(string) string) []string {
	variable, folders := "HOME", []string{".minecraft", ".var/app/com.mojang.Minecraft/.minecraft"}
	switch system {
	case "windows":
		variable, folders = "APPDATA", []string{".minecraft"}
	case "darwin":
		folders = []string{"Library/Application Support/minecraft"}
	}
	base := getenv(variable)
	if base == "" {
		return nil
	}
	for i, folder := range folders {
		folders[i] = filepath.Join(base, filepath.FromSlash(folder))
	}
	return folders
}
