#lang racket/base
;; Where the answer lies, as the command line says: racket main.rkt FILE FOLDER

(require "scope.rkt")

(provide file file-name folder own-file? as-handed-in)

(define file (string->path (vector-ref (current-command-line-arguments) 0)))
(define folder (string->path (vector-ref (current-command-line-arguments) 1)))

(define (own-file? source) (within? folder source))

;; The path of one of the answer's files, as its author knows it.
(define (as-handed-in path)
  (substring (path->string path) (string-length (path->string (path->directory-path folder)))))

(define file-name (as-handed-in file))
