"""The headings that spreadsheets use, in Italian, English and Romanian, without their accents."""

import re
from functools import lru_cache

from scorekeeper.common.names import without_accents

# A heading with words of several kinds is of the first, so "Punti totali" is a total.
_KINDS = {
    "summary": "average mean avg media medie rank ranking place posizione posto classifica locul "
    "loc pos clasament money soldi bani euro eur € count wins won vinte vittorie victorii seri "
    "castigate attendance presenze prezente presenti present prezenti partecipanti played giocate "
    "jucate serate evenings nights partite games mani hands maini cassa pagare nascita birth",
    "total": "tot total totals totale totali totalul totaluri subtotal subtotale parziale parziali "
    "sum somma somme suma saldo sold balance final finale finali overall \u03c3 ∑",
    "detail": "note notes nota notita notite appunti comment comments commento commenti comentariu "
    "comentarii observatii obs osservazioni remarks check controllo verifica control verificare "
    "dealer mazziere cartaro caller chiamante chiamata partner compagno partener bid puntata "
    "offerta licitatie card carta carte seme suit trump briscola atu esito multiplier "
    "moltiplicatore value valore valoare venue location luogo dove sede locatie",
    "points": "points punti puncte pts pt score punteggio scor punctaj net netto "
    "result risultato rezultat",
    "date": "date data day giorno zi ziua serata sera evening seara datetime night giornata etapa",
    "table": "table tavolo tavola masa",
    "name part": "name nome nume numele cognome surname prenume",
    "names": "names nomi player players giocatore giocatori giocatrice jucator jucatori jucatorul "
    "person persona persoana member membro membru partecipante participant nominativo who chi "
    "cine socio",
    "hand": "hand mano mana deal smazzata",
    "counter": "# № n no nr num numero number numar numarul crt id index progressivo "
    "round giro turno runda tura game partita partida joc jocul manche row riga rand",
    "time": "time ora orario timestamp",
}
_KIND_OF_WORD = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_FILLER = "of the di del della da de la e and si grand generale general complessivo"
_IGNORED = frozenset(f"{_FILLER} first last full family completo complet familie".split())
_LONGEST_HEADING = 40


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[#№€∑]", without_accents(text.replace("º", "").replace("'", " ")))


@lru_cache(maxsize=4096)
def kind_of(text: str) -> str | None:
    """What a heading names, if all its words are known."""
    words = words_of(text)
    # The last letter of "Player E" is no filler.
    kinds = {_KIND_OF_WORD.get(w) for w in words if w not in _IGNORED or w == words[-1] == "e"}
    if None in kinds or len(text) > _LONGEST_HEADING:
        return None
    return next((kind for kind in _KINDS if kind in kinds), None)


def series_of(text: str) -> str | None:
    """The kind of a label such as "Mano 3" or "2ª serata"."""
    label, count = re.subn("[0-9]+(?:[ªº°^]|st|nd|rd|th)?", " ", text)
    # One letter and a number, as in "N1", may as well be a person.
    kind = kind_of(label) if count == 1 and len(label.strip()) > 1 else None
    return kind if kind in ("hand", "counter", "date", "table") else None


def is_total(text: str) -> bool:
    """Such as "Somma", or "Totale 1° trim."."""
    return kind_of(text) == "total" or bool(re.search(r"(?i)\b(sub)?tot(al[ei]?|alul)?\b", text))


def mentions_figures(text: str) -> bool:
    """Such as "Punti A"."""
    return any(_KIND_OF_WORD.get(word) in ("points", "total", "summary") for word in words_of(text))


def number_in(text: str) -> int | None:
    """The number of a label that has just one."""
    numbers = re.findall("[0-9]{1,9}", text)
    return int(numbers[0]) if len(numbers) == 1 else None
