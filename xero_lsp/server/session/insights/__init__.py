"""What only compiling or running a program can tell. Each result is kept until the text that it rests on changes."""
