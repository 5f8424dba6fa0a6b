// Package bench compares rulec and its output with their peers. Each benchmark
// times its contenders in turns and prints a table of docs/speed.md:
//
//	go test ./tests/bench -run '^$' -bench . -benchtime 1x -timeout 1h
package bench
