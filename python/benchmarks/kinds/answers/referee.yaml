python:
  plain: |
    def main():
        knights = input().split()
        for rank in "87654321":
            print(rank, *["N" if file + rank in knights else "." for file in "abcdefgh"])
        print("  a b c d e f g h")
        pairs = [(a, b) for i, a in enumerate(knights) for b in knights[i + 1:] if attack(a, b)]
        for a, b in pairs:
            print(a, "attacks", b)
        if not pairs:
            print("no attacks")
    def attack(a, b):
        return abs((ord(a[0]) - ord(b[0])) * (ord(a[1]) - ord(b[1]))) == 2
    if __name__ == "__main__":
        main()
  answers:
    - right: reads with fileinput after argparse, and ends with sys.exit
      edits:
        "def main():": "import argparse, fileinput, sys\ndef main():\n    argparse.ArgumentParser().parse_args()"
        "input().split()": "''.join(fileinput.input()).split()"
        "    main()": "    sys.exit(main())"
    - right: fast input and output by descriptor, flushed at exit
      edits:
        "def main():": |-
          import atexit, io, os, sys
          input = io.BytesIO(os.read(0, os.fstat(0).st_size or 4096)).readline
          sys.stdout = kept = io.StringIO()
          atexit.register(lambda: os.write(1, kept.getvalue().encode()))
          def main():
        "input().split()": "input().decode().split()"
    - right: runs in a thread with a big stack, and prompts on standard error
      edits:
        "def main():": "import sys, threading\ndef main():\n    print('Squares? ', end='', file=sys.stderr)"
        "    main()": "    threading.stack_size(1 << 26)\n    threading.Thread(target=main).start()"
    - right: opens /dev/stdin, and writes to a file on descriptor 1 that it never closes
      edits:
        "def main():": "import functools\nout = open(1, 'w', newline='\\r\\n')\nprint = functools.partial(print, file=out, end=' \\n')\ndef main():"
        "input().split()": "open('/dev/stdin').read().split()"
    - right: reconfigures its streams, runs doctests, and leaves by quit
      edits:
        "def main():": "import doctest, sys\nsys.stdin.reconfigure(encoding='ascii')\nsys.stdout.reconfigure(line_buffering=True)\ndef main():\n    '''\n    >>> attack('b1', 'c3')\n    True\n    '''"
        "    main()": "    doctest.testmod()\n    main()\n    quit()\n    print('unreachable')"
    - wrong: prompts on standard output
      input: b1 c3
      edits: {"input()": "input(' ')"}
    - wrong: reads only 128 characters
      input: 44 squares or more
      edits: {"input().split()": "input()[:128].split()"}
    - wrong: crashes after it has printed all, if the board is empty
      input: an empty line
      edits: {"print(\"no attacks\")": "print(\"no attacks\")\n    knights[0]"}
    - wrong: prints at most seven attacks of one knight
      input: d4 b3 b5 c2 c6 e2 e6 f3 f5
      edits: {"for b in knights[i + 1:] if attack(a, b)]": "for b in [b for b in knights[i + 1:] if attack(a, b)][:7]]"}
racket:
  plain: |
    #lang racket
    (define (gap a b i) (- (char->integer (string-ref a i)) (char->integer (string-ref b i))))
    (define (attack? a b) (= 2 (abs (* (gap a b 0) (gap a b 1)))))
    (define (main)
      (define knights (string-split (read-line)))
      (for ([rank "87654321"])
        (display rank)
        (for ([file "abcdefgh"]) (display (if (member (string file rank) knights) " N" " .")))
        (newline))
      (displayln "  a b c d e f g h")
      (define pairs
        (for*/list ([i (length knights)] [b (drop knights i)] #:when (attack? (list-ref knights i) b))
          (list (list-ref knights i) b)))
      (for ([pair pairs]) (apply printf "~a attacks ~a\n" pair))
      (when (null? pairs) (displayln "no attacks")))
    (module+ main (main))
  answers:
    - right: reads symbols, runs at the top level, and exits
      edits:
        "(string-split (read-line))": "(map symbol->string (port->list read))"
        "(module+ main (main))": "(module+ test (displayln \"testing\"))\n(main)\n(exit)"
    - right: uses command-line, a thread and the error port
      edits:
        "(module+ main (main))": |-
          (module* main #f
            (command-line #:args () (eprintf "Squares? ") (thread-wait (thread main))))
    - right: sets the buffering of its ports, and sends its output to a string first
      edits:
        "(module+ main (main))": |-
          (file-stream-buffer-mode (current-output-port) 'none)
          (define out (current-output-port))
          (define kept (open-output-string))
          (current-output-port kept)
          (main)
          (void (write-bytes (get-output-bytes kept) out))
          (close-output-port out)
    - right: R5RS with mutable state
      code: |
        #lang r5rs
        (define knights '())
        (let loop ((s (read)))
          (if (not (eof-object? s)) (begin (set! knights (append knights (list (symbol->string s)))) (loop (read)))))
        (define (gap a b i) (- (char->integer (string-ref a i)) (char->integer (string-ref b i))))
        (for-each (lambda (r)
                    (display r)
                    (for-each (lambda (f) (display (if (member (string f r) knights) " N" " ."))) (string->list "abcdefgh"))
                    (newline))
                  (string->list "87654321"))
        (display "  a b c d e f g h") (newline)
        (define quiet #t)
        (do ((ks knights (cdr ks))) ((null? ks))
          (for-each (lambda (b)
                      (if (= 2 (abs (* (gap (car ks) b 0) (gap (car ks) b 1))))
                          (begin (set! quiet #f) (for-each display (list (car ks) " attacks " b)) (newline))))
                    (cdr ks)))
        (if quiet (display "no attacks"))
    - right: reads /dev/stdin in a helper when that is loaded
      edits:
        "#lang racket": "#lang racket\n(require \"reading.rkt\")"
        "(read-line)": line
      files:
        reading.rkt: |
          #lang racket/base
          (provide line)
          (define line (call-with-input-file "/dev/stdin" read-line))
    - right: Advanced Student
      code: |
        #lang htdp/asl
        (define (read-all s) (if (eof-object? s) '() (cons (symbol->string s) (read-all (read)))))
        (define knights (read-all (read)))
        (define (gap a b i) (- (char->integer (string-ref a i)) (char->integer (string-ref b i))))
        (define (row r)
          (string-append r (apply string-append (map (lambda (f) (if (member? (string-append f r) knights) " N" " .")) (explode "abcdefgh"))) "\n"))
        (define (attacks ks)
          (if (empty? ks) '()
              (append (map (lambda (b) (format "~a attacks ~a\n" (first ks) b))
                           (filter (lambda (b) (= 2 (abs (* (gap (first ks) b 0) (gap (first ks) b 1))))) (rest ks)))
                      (attacks (rest ks)))))
        (define shown
          (for-each display (append (map row (explode "87654321")) (list "  a b c d e f g h\n")
                                    (if (empty? (attacks knights)) (list "no attacks\n") (attacks knights)))))
    - wrong: a value at the top level is printed after an attack
      input: b1 c3
      edits:
        "(when (null? pairs) (displayln \"no attacks\"))": "(if (null? pairs) (displayln \"no attacks\") '())"
    - wrong: exits with status 1 before it says that there are no attacks among five knights or more
      input: a1 a2 a3 a4 a5
      edits: {"(when (null? pairs) ": "(when (null? pairs) (when (> (length knights) 4) (exit 1)) "}
    - wrong: misses the attack between a8 and b6 when b6 comes first
      input: b6 a8
      edits: {"(define (attack? a b) (= 2 (abs (* (gap a b 0) (gap a b 1)))))": "(define (attack? a b) (and (not (equal? (list a b) '(\"b6\" \"a8\"))) (= 2 (abs (* (gap a b 0) (gap a b 1))))))"}
haskell:
  plain: |
    import Data.List
    import System.IO
    report :: [String] -> [String]
    report knights = map row "87654321" ++ ["  a b c d e f g h"] ++ if null attacks then ["no attacks"] else attacks
      where
        row r = intersperse ' ' (r : [if [f, r] `elem` knights then 'N' else '.' | f <- "abcdefgh"])
        attacks = [a ++ " attacks " ++ b | a : later <- tails knights, b <- later, attack a b]
        attack a b = abs (product (zipWith (\x y -> fromEnum x - fromEnum y) a b)) == 2
    main :: IO ()
    main = getLine >>= mapM_ putStrLn . report . words
  answers:
    - right: interact, in a module named after the file
      edits:
        "import Data.List": "module Referee (main) where\nimport Data.List"
        "getLine >>= mapM_ putStrLn . report . words": "interact (unlines . report . words)"
    - right: sets buffering and encoding, closes its output, and exits
      edits:
        "import System.IO": "import System.IO\nimport System.Exit\nimport System.Environment"
        "main :: IO ()\nmain = getLine >>= mapM_ putStrLn . report . words": |-
          main = do
            [] <- getArgs
            hSetBuffering stdin NoBuffering
            hSetBuffering stdout (BlockBuffering (Just 65536))
            hSetEncoding stdout latin1
            hSetEcho stdin False
            hPutStr stderr "Squares? "
            done <- isEOF
            line <- if done then pure "" else getLine
            putStr (unlines (report (words line)))
            hClose stdout
            exitSuccess
    - right: ByteString, and a main that gives a list
      edits:
        "import System.IO": "import qualified Data.ByteString.Lazy.Char8 as B"
        "main :: IO ()\nmain = getLine >>= mapM_ putStrLn . report . words": "main = B.getContents >>= mapM (B.putStrLn . B.pack) . report . map B.unpack . B.words"
    - right: reads its line once, in a constant
      edits:
        "import System.IO": "import System.IO.Unsafe\nimport Text.Printf\n{-# NOINLINE line #-}\nline :: String\nline = unsafePerformIO getLine"
        "getLine >>= mapM_ putStrLn . report . words": "mapM_ (printf \"%-20s\\n\") (report (words line))"
    - right: reads the file /dev/stdin, and prints from a thread
      edits:
        "import System.IO": "import Control.Concurrent"
        "getLine >>= mapM_ putStrLn . report . words": |-
          do
            text <- readFile "/dev/stdin"
            done <- newEmptyMVar
            _ <- forkIO (mapM_ putStrLn (report (words text)) >> putMVar done ())
            takeMVar done
    - wrong: prints nothing for an empty line
      input: an empty line
      edits: {"getLine >>= mapM_ putStrLn . report . words": "interact (unlines . concatMap (report . words) . filter (not . null) . lines)"}
    - wrong: reads for ever, so it fails at the end of its input
      input: b1 c3
      edits: {"mapM_ putStrLn . report . words": "mapM_ putStrLn . report . words >> main"}
    - wrong: takes at most 63 knights
      input: all 64 squares
      edits: {"report . words": "report . take 63 . words"}
    - wrong: a square five files and two ranks away counts as attacked from the a file, when there are only two knights
      input: a1 f3
      edits: {"a b)) == 2": "a b)) `elem` (2 : [10 | length knights == 2, head a == 'a'])"}
