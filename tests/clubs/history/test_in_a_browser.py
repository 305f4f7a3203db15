PEOPLE = ["Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina", "Niccolò", "Ștefan", "Ugo"]
