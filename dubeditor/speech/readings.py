"""What is said for written shorthand, where espeak-ng would spell it out or misread it."""

from dataclasses import dataclass, field

# Spelled out in any language, even in a line that is all capitals.
INITIALISMS = frozenset(
    ["ADN", "BBC", "CEO", "CIA", "DEA", "DNA", "FBI", "NBA", "NSA", "OK", "SOS", "UK", "USB"]
)


@dataclass(frozen=True)
class Readings:
    # Keys are lower-case ASCII, with a full stop only where the bare letters mean something else.
    abbreviations: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)  # after a number; "singular|plural"
    ordinals: tuple[tuple[str, str], ...] = ()  # pattern and replacement
    one: str = "1"  # before a unit
    hour: str = ""  # said between hour and minutes
    full_hour: str = ""  # said instead when there are no minutes
    leading_zero: str = ""  # 10:05, 1905
    hundred: str = ""  # set where 1900 is "nineteen hundred"
    years_in_pairs: bool = False  # "nineteen eighty-four", "twenty twenty"


def readings(base: str) -> Readings:
    return _READINGS.get(base, _NO_READINGS)


def _table(entries: str) -> dict[str, str]:
    pairs = (entry.split("=") for entry in entries.split(","))
    return {written.strip(): said.strip() for written, said in pairs}


_GERMAN_MONTH = r"(?:januar|februar|märz|april|mai|ju[nl]i|august|\w{3,7}ber)\b"
_GERMAN_DETERMINER = r"(?:am|im|vom|zu[mr]|beim|de[mnrs]|das|die|(?:[dms]?ein|ihr|unser)e?[mnrs]?)"
# A full stop before lower case ends no sentence. "de" stands for the ordinal's ending.
_NORDIC_ORDINAL = ((r"\b(\d{1,3})\.(?=\s(?-i:[a-zæøå]))", r"\1 de"),)
_IBERIAN_ORDINAL = ((r"(?<=\d)\.(?=[ºª])", ""),)
_METRIC_UNITS = "km=kilometer, m=meter, cm=centimeter, mm=millimeter, kg=kilo, "

_NO_READINGS = Readings()
_READINGS = {
    "da": Readings(
        abbreviations=_table(
            """bl.a=blandt andet, ca=cirka, dr.=doktor, dvs=det vil sige, evt=eventuelt,
            f.eks=for eksempel, fx=for eksempel, frk=frøken, hr=her, kl=klokken, nr=nummer,
            osv=og så videre, pga=på grund af"""
        ),
        units=_table(_METRIC_UNITS + "kr=kroner"),
        ordinals=_NORDIC_ORDINAL,
    ),
    "de": Readings(
        abbreviations=_table(
            """bzw=beziehungsweise, ca=zirka, d.h=das heißt, dr=Doktor, etc=et zetera,
            evtl=eventuell, fr.=Frau, ggf=gegebenenfalls, hr=Herr, mio=Millionen, mr=Mister,
            mrd=Milliarden, mrs=Missis, ms=Miss, nr=Nummer, prof.=Professor, st.=Sankt,
            str.=Straße, u.a=unter anderem, usa=u es a, usw=und so weiter, z.b=zum Beispiel"""
        ),
        units=_table(
            """km=Kilometer, m=Meter, cm=Zentimeter, mm=Millimeter, kg=Kilo, g=Gramm,
            min=Minuten, std=Stunde|Stunden, km/h=k m h, °c=Grad"""
        ),
        ordinals=(
            (rf"\b({_GERMAN_DETERMINER} \d{{1,3}})\.(?=\s\w)", r"\1 te"),
            (rf"\b(\d\d?)\.(?=\s?{_GERMAN_MONTH})", r"\1 te "),
        ),
        hour="Uhr",
        hundred="hundert",
    ),
    "en": Readings(
        abbreviations=_table(
            """approx=approximately, ave.=avenue, blvd=boulevard, capt=captain, col.=colonel,
            dept=department, det.=detective, etc=et cetera, gen.=general, jr=junior,
            lt=lieutenant, ltd=limited, ms=miz, mt=mount, prof.=professor, rd.=road,
            sgt=sergeant, sr=senior, vs=versus"""
        ),
        units=_table(
            """km=kilometers, m=meters, cm=centimeters, mm=millimeters, kg=kilos, ft=feet,
            lb=pounds, lbs=pounds, oz=ounce|ounces, min=minutes, mph=miles per hour,
            km/h=kilometers per hour, °c=degrees Celsius, °f=degrees Fahrenheit"""
        ),
        ordinals=((r"(?:#|\bno\.\s?)(?=\d)", " number "),),
        full_hour="o'clock",
        leading_zero="oh",
        hundred="hundred",
        years_in_pairs=True,
    ),
    "es": Readings(
        abbreviations=_table(
            """avda=avenida, dr=doctor, dra=doctora, ee.uu=Estados Unidos, eeuu=Estados Unidos,
            p.ej=por ejemplo, prof=profesor, sr=señor, sra=señora, sres=señores, srta=señorita,
            ud=usted, uds=ustedes, vd=usted, vds=ustedes"""
        ),
        units=_table(
            """$=dólar|dólares, km=kilómetros, m=metros, cm=centímetros, mm=milímetros, kg=kilos,
            h=horas, min=minutos, km/h=kilómetros por hora, °c=grados"""
        ),
        ordinals=_IBERIAN_ORDINAL,
        one="un",
    ),
    "fr": Readings(
        abbreviations=_table(
            """m.=monsieur, mm.=messieurs, mmes=mesdames, p.ex=par exemple, pr=professeur,
            st=saint, ste=sainte, svp=s'il vous plaît"""
        ),
        units=_table(
            """km=kilomètres, m=mètres, cm=centimètres, mm=millimètres, kg=kilos, h=heures,
            min=minutes, km/h=kilomètres heure, °c=degrés"""
        ),
        ordinals=((r"(?<=\d)(?:e|è|eme)\b", "ème"), (r"\b1re\b", "1ère"), (r"\bn[°º]", "numéro ")),
        hour="heures",
    ),
    "it": Readings(
        abbreviations=_table(
            """avv=avvocato, dott=dottore, dott.ssa=dottoressa, dr=dottore, ecc=eccetera,
            ok=occhei, prof.=professore, sig=signor, sig.na=signorina, sig.ra=signora"""
        ),
        units=_table("$=dollari, km=chilometri, m=metri, cm=centimetri, kg=chili, °c=gradi"),
        one="un",
    ),
    "nb": Readings(
        abbreviations=_table(
            """bl.a=blant annet, ca=sirka, dvs=det vil si, f.eks=for eksempel, kl=klokka,
            nr=nummer, osv=og så videre"""
        ),
        units=_table(_METRIC_UNITS + "kr=kroner"),
        ordinals=_NORDIC_ORDINAL,
    ),
    "nl": Readings(
        abbreviations=_table(
            """bijv=bijvoorbeeld, dhr=de heer, dr=dokter, enz=enzovoort, mevr=mevrouw, mr=meneer,
            nr=nummer"""
        ),
        units=_table(_METRIC_UNITS + "min=minuten"),
        hour="uur",
        hundred="honderd",
    ),
    "pt": Readings(
        abbreviations=_table(
            "dr=doutor, dra=doutora, prof=professor, sr=senhor, sra=senhora, srta=senhorita"
        ),
        units=_table("$=dólar|dólares, km=quilómetros, m=metros, kg=quilos, h=horas, °c=graus"),
        ordinals=_IBERIAN_ORDINAL,
    ),
    "sv": Readings(
        abbreviations=_table(
            """bl.a=bland annat, ca=cirka, dr=doktor, dvs=det vill säga, etc=et cetera,
            kl=klockan, m.m=med mera, mr=mister, mrs=missis, nr=nummer, osv=och så vidare,
            ok=okej, pga=på grund av, t.ex=till exempel, t.o.m=till och med"""
        ),
        units=_table(_METRIC_UNITS + "kr=kronor"),
    ),
}
