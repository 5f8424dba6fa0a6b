// Package promises tests what rulec promises those who upgrade: their rule files still mean all that they did,
// and a program that follows the manual of the last release still works.
//
// testdata is a record of that release, and is not edited between releases:
//
//   - manual has the code blocks of each page;
//   - rules has the rule files of the packs;
//   - dumps has what `rulec dump` printed for each of those, compressed with gzip.
//
// An intended difference is listed in the test that finds it, with the upgrade step that CHANGELOG.md gives.
package promises
