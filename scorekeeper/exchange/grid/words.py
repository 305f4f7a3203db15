"""The labels that spreadsheets use, in Italian, English and Romanian, without their accents."""

import re
import unicodedata
from collections.abc import Iterable

from scorekeeper.common.names import NORMALIZED_LENGTH


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TOTAL = _vocabulary(
    "tot total totals totale totali totalul totaluri subtotal subtotale parziale parziali "
    "sum somma somme suma saldo sold balance final finale finali overall"
)
_DATE = _vocabulary(
    "date data day giorno zi ziua serata sera evening seara timestamp datetime night giornata etapa"
)
_HAND = _vocabulary("hand hands mano mani mana maini deal smazzata")
_COUNTER = _HAND | _vocabulary(
    "# № n no nr num numero number numar numarul crt id index "
    "round giro turno runda tura game partita partida joc jocul manche row riga rand"
)
_TABLE = _vocabulary("table tavolo tavola masa")
_NAMES = _vocabulary(
    "name names nome nomi nume numele player players giocatore giocatori giocatrice jucator "
    "jucatori jucatorul person persona persoana member membro membru partecipante participant "
    "nominativo cognome who chi cine surname prenume"
)
_NAME_PARTS = _vocabulary("name nome nume numele cognome surname prenume")
_OF_A_NAME = _vocabulary("first last full family completo complet familie")
_POINTS = _vocabulary("points punti puncte pts pt score punteggio scor punctaj net netto")
_OUTCOME = _vocabulary("result risultato rezultat")
_DETAIL = _vocabulary(
    "time ora orario note notes nota notita notite comment comments commento commenti comentariu "
    "comentarii observatii obs osservazioni remarks check controllo verifica control verificare "
    "dealer mazziere cartaro caller chiamante chiamata partner socio compagno partener bid "
    "puntata offerta licitatie card carta carte seme suit trump briscola atu result esito "
    "risultato rezultat multiplier moltiplicatore points punti puncte score punteggio scor "
    "venue location luogo dove sede locatie"
)
_SUMMARY = _vocabulary(
    "average mean avg media medie rank ranking place posizione posto classifica loc locul "
    "pos clasament money soldi bani euro eur lei € min max count wins vittorie victorii "
    "attendance presenze prezente presenti present prezenti players giocatori jucatori "
    "partecipanti played giocate jucate serate evenings nights seri partite games cassa"
)
_COUNTED = _vocabulary("n no nr num numero number numar won vinte castigate mani hands maini")
_ALSO_NAMES = _vocabulary("max min loc lei")
_ORDINAL = _vocabulary(
    "first second third fourth fifth sixth seventh eighth ninth tenth "
    "prima seconda terza quarta quinta sesta settima ottava nona decima "
    "doua treia patra cincea sasea saptea opta noua zecea"
)
_FILLER = _vocabulary(
    "of the di del della de la e and si grand generale general complessivo points punti puncte "
    "score punteggio scor result risultato rezultat serata evening seara"
)
_HEADINGS = _TOTAL | _DATE | _COUNTER | _DETAIL | _TABLE


def words_of(text: str) -> list[str]:
    letters = unicodedata.normalize("NFD", text[:NORMALIZED_LENGTH].casefold().replace("º", ""))
    return re.findall(r"[^\W_]+|[#№€]", re.sub("[\u0300-\u036f]", "", letters))


def is_heading(text: str) -> bool:
    """Whether a header cell names something other than a player."""
    return _consists_of(text, _HEADINGS, _FILLER) or is_series_label(text)


def is_series_label(text: str) -> bool:
    """Such as "Mano 3" or "2ª serata"."""
    return _numbers_one_of(text, _COUNTER | _DATE | _TABLE)


def is_ordinal(text: str) -> bool:
    return _consists_of(text, _ORDINAL, _COUNTER | _DATE | {"a"})


def is_hand_heading(text: str) -> bool:
    return _consists_of(text, _HAND, _COUNTER | _FILLER)


def is_hand_label(text: str) -> bool:
    return _numbers_one_of(text, _HAND)


def is_table_label(text: str) -> bool:
    return _numbers_one_of(text, _TABLE)


def is_table_heading(text: str) -> bool:
    return _consists_of(text, _TABLE, _COUNTER | _FILLER)


def is_names_heading(text: str) -> bool:
    return _consists_of(text, _NAMES, _FILLER | _OF_A_NAME)


def is_name_part(text: str) -> bool:
    """Such as "Nome" beside "Cognome"."""
    return _consists_of(text, _NAME_PARTS, _FILLER | _OF_A_NAME)


def is_member_heading(text: str, others: Iterable[str]) -> bool:
    """A "socio" is a club's member, but beside a caller it is their partner."""
    callers = {"chiamante", "chiamata"}
    return words_of(text) == ["socio"] and all(callers.isdisjoint(words_of(t)) for t in others)


def is_hand_count(text: str) -> bool:
    return _consists_of(text, _vocabulary("mani hands maini"), _COUNTER | _FILLER)


def is_timestamp_heading(text: str) -> bool:
    """An online form adds this column. It holds when the row was sent, which may be days later."""
    return words_of(text) == ["timestamp"]


def is_points_heading(text: str) -> bool:
    return _consists_of(text, _POINTS | _OUTCOME, _FILLER)


def number_in(text: str) -> int | None:
    """The number of a label that has just one."""
    numbers = re.findall("[0-9]{1,9}", text)
    return int(numbers[0]) if len(numbers) == 1 else None


def _numbers_one_of(text: str, vocabulary: frozenset[str]) -> bool:
    label, count = re.subn("[0-9]+(?:[ªº°^]|st|nd|rd|th)?", " ", text)
    # One letter and a number, as in "N1", may as well be a person.
    return count == 1 and len(label.strip()) > 1 and _consists_of(label, vocabulary, _COUNTER)


def is_date_heading(text: str) -> bool:
    return _consists_of(text, _DATE, _HEADINGS | _FILLER)


def is_counter_heading(text: str) -> bool:
    return _consists_of(text, _COUNTER, _FILLER)


def could_be_a_nickname(text: str) -> bool:
    """A heading such as "N" or "Masa", which is a player's if a negative number stands under it."""
    return _consists_of(text, _COUNTER | _TABLE | _DATE, _FILLER)


def is_total_label(text: str) -> bool:
    return text in ("Σ", "∑") or _consists_of(text, _TOTAL, _FILLER)


def is_summary_label(text: str) -> bool:
    return _consists_of(text, _SUMMARY, _TOTAL | _FILLER | _COUNTED)


def is_statistic(text: str) -> bool:
    """A summary label that is not also a person's name, as "Max" is."""
    return is_summary_label(text) and text.casefold() not in _ALSO_NAMES


def _consists_of(text: str, vocabulary: frozenset[str], filler: frozenset[str]) -> bool:
    if len(text) > 40 or text.lstrip("+-").isdigit():
        return False
    words = set(words_of(text))
    return not words.isdisjoint(vocabulary) and words - vocabulary <= filler
