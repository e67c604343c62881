#lang racket/base
;; Looks up the names of a rule: racket names.rkt PROVIDED-FILE ... -- NAME ... -- LIBRARY ...
;; Each gets a line that starts with "found:". If it exists, a name's line goes on with the file and
;; the symbol of its definition, and a library's with its own name.

;; The first that has a name gives its meaning.
(define libraries
  '(racket racket/unsafe/ops racket/generator racket/random lang/htdp-advanced r5rs srfi/1 srfi/13
           compatibility/mlist data/heap data/queue math/base math/number-theory))

(define (definition name module)
  (parameterize ([current-namespace (variable-reference->empty-namespace (#%variable-reference))])
    (with-handlers ([exn:fail? (λ (_) #f)])
      (namespace-require `(rename ,module wanted ,name))
      (define found (identifier-binding (namespace-symbol->identifier 'wanted)))
      (format "~a ~a" (resolved-module-path-name (module-path-index-resolve (car found))) (cadr found)))))

(define (library-exists? name)
  (with-handlers ([exn:fail? (λ (_) #f)])
    (module-declared? name #t)))

(define (split arguments)
  (for/foldr ([groups '(())]) ([argument arguments])
    (if (equal? argument "--")
        (cons '() groups)
        (cons (cons argument (car groups)) (cdr groups)))))

(define-values (provided names modules) (apply values (split (current-command-line-arguments))))

(define (report found) (printf "\nfound:~a\n" (or found "")))

(for ([name names])
  (define places (append (list 'racket) (map string->path provided) libraries))
  (report (for/or ([module places]) (definition (string->symbol name) module))))
(for ([name modules])
  (report (and (library-exists? (string->symbol name)) name)))
