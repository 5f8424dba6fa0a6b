// Package bench compares rulec and its output with their peers: the tools and the hand-written code that do the same
// job. Each benchmark runs its contenders in turns and prints a Markdown table for docs/speed.md:
//
//	go test ./tests/bench -run '^$' -bench . -benchtime 1x -timeout 1h
//
// Start with report_test.go, which times functions and prints tables.
//
// The benchmarks of searches (lookup_test.go, scan_test.go and match_test.go) generate a program for each table and
// run that. For them, contest_test.go builds the program, texts_test.go supplies its input, and the files
// peers*_test.go write the source of the peers.
//
// The benchmarks of the generator (generator_test.go and scaling_test.go) run the rulec command
// through workshop_test.go. Each other file stands alone.
package bench
