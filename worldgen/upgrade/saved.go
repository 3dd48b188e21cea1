package upgrade

// dataVersions gives the DataVersion of the first release of each format, newest first.
var dataVersions = []struct {
	first  int32
	format Format
}{
	{5023, v26_3}, {4903, v26_2}, {4786, v26_1}, {4671, v1_21_11}, {4554, v1_21_9}, {4438, v1_21_7}, {4435, v1_21_6},
	{4325, v1_21_5}, {4189, v1_21_4}, {4080, v1_21_2}, {3953, v1_21}, {3837, v1_20_5}, {3698, v1_20_3}, {3578, v1_20_2},
	{3463, Oldest},
}

// FormatOfSave returns the pack format of the game that stamps its saves with a
// DataVersion. A snapshot counts as the release before it. For a game older than
// any format that can be read, it returns Oldest and false.
func FormatOfSave(dataVersion int32) (Format, bool) {
	for _, release := range dataVersions {
		if dataVersion >= release.first {
			return release.format, true
		}
	}
	return Oldest, false
}

// dataVersion returns the DataVersion of the first release of a format.
func (f Format) dataVersion() int32 {
	for _, release := range dataVersions {
		if f >= release.format {
			return release.first
		}
	}
	return 0
}
