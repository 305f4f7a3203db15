"""The labels that score sheets use, in Italian, English and Romanian, without their accents."""

import re
import unicodedata


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TOTAL = _vocabulary(
    "tot total totals totale totali totalul totaluri subtotal subtotale parziale parziali "
    "sum somma somme suma saldo sold balance final finale finali overall"
)
_DATE = _vocabulary("date data day giorno zi ziua serata sera evening seara timestamp datetime")
_COUNTER = _vocabulary(
    "# № n no nr num numero number numar numarul crt id index hand hands mano mani mana maini "
    "round giro turno runda tura deal smazzata game partita partida joc jocul manche row riga rand"
)
_DETAIL = _vocabulary(
    "time ora orario note notes nota notita notite comment comments commento commenti comentariu "
    "comentarii observatii obs osservazioni remarks check controllo verifica control verificare "
    "dealer mazziere cartaro caller chiamante chiamata partner socio compagno partener bid "
    "puntata offerta licitatie card carta carte seme suit trump briscola atu result esito "
    "risultato rezultat multiplier moltiplicatore points punti puncte score punteggio scor"
)
_SUMMARY = _vocabulary(
    "average mean avg media medie rank ranking place posizione posto classifica loc locul "
    "clasament money soldi bani euro eur lei € min max count wins vittorie victorii"
)
_FILLER = _vocabulary(
    "of the di del della de la e and si grand generale general complessivo points punti puncte "
    "score punteggio scor result risultato rezultat serata evening seara"
)
_HEADINGS = _TOTAL | _DATE | _COUNTER | _DETAIL


def words_of(text: str) -> list[str]:
    letters = unicodedata.normalize("NFD", text.casefold().replace("º", ""))
    return re.findall(r"[^\W_]+|[#№€]", re.sub("[\u0300-\u036f]", "", letters))


def is_heading(text: str) -> bool:
    """Whether a header cell names something other than a player."""
    return _says(text, _HEADINGS, _FILLER)


def is_date_heading(text: str) -> bool:
    return _says(text, _DATE, _HEADINGS | _FILLER)


def is_counter_heading(text: str) -> bool:
    return _says(text, _COUNTER, _FILLER)


def is_total_label(text: str) -> bool:
    return text in ("Σ", "∑") or _says(text, _TOTAL, _FILLER)


def is_summary_label(text: str) -> bool:
    return _says(text, _SUMMARY, _TOTAL | _FILLER)


def _says(text: str, vocabulary: frozenset[str], filler: frozenset[str]) -> bool:
    if len(text) > 40 or text.lstrip("+-").isdigit():
        return False
    words = set(words_of(text))
    return not words.isdisjoint(vocabulary) and words - vocabulary <= filler
